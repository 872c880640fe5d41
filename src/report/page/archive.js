// The elites of MAP-Elites: a curve for a grid of one axis, a map for two, and slices for more.
import {addFrame, heightFor, scaleOver} from "./axes.js";
import {Designs} from "./designs.js";
import {addNotice, addSection} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatCount, formatNumber, titleOf} from "./format.js";
import {addColourBar, addLabel, fitted} from "./labels.js";
import {noteOrigin} from "./origin.js";
import {BLUE, shade, shareOf} from "./palette.js";
import {addPanel} from "./panel.js";
import {listenToKeys, PICKING_HELP} from "./picking.js";
import {makeTilesPickable} from "./tiles.js";

const MOST_SLICES = 12;

// A block is `merged` neighbouring cells. These are the values at its two ends.
function bordersOf({lower, upper, cells, merged}, block) {
    return [block, block + 1].map(at =>
        d3.interpolateNumber(lower, upper)(Math.min(at * merged, cells) / cells),
    );
}

function blockOf(axis, item) {
    return Math.floor((Math.floor(item.cell / axis.stride) % axis.cells) / axis.merged);
}

function axisFor({name, lower, upper}) {
    return {scale: d3.scale.linear().domain([lower, upper]), title: {name}};
}

// `elites` come best first, so each place shows the best that falls on it.
function bestByPlace(elites, axes) {
    const best = new Map();
    for (const item of elites) {
        const place = axes.map(axis => blockOf(axis, item)).join();
        best.set(place, best.get(place) ?? item);
    }
    return [...best.values()];
}

function drawSteps(canvas, width, {elites, axes: [axis], objective}, tiles) {
    const x = axisFor(axis);
    const y = {scale: scaleOver(elites.map(item => item.point[0])), title: titleOf(objective)};
    const frame = addFrame(canvas, x, y, {width, top: 0, height: heightFor(width, 0.5)});
    const group = canvas.append("g").attr({class: "elites", fill: BLUE});
    for (const item of elites) {
        const [from, to] = bordersOf(axis, blockOf(axis, item)).map(x.scale);
        tiles.set(item, {
            x: from,
            y: y.scale(item.point[0]) - 3,
            width: Math.max(1, to - from),
            height: 6,
        });
        group.append("rect").attr(tiles.get(item));
    }
    return frame.end;
}

function drawMap(canvas, {left, top, width}, elites, axes, colourOf, tiles) {
    const group = canvas.append("g").attr("transform", `translate(${left},0)`);
    const [x, y] = axes.map(axisFor);
    const frame = addFrame(group, x, y, {width, top, height: Math.min(460, width - 64)});
    const cells = group.append("g").attr({class: "elites", "shape-rendering": "crispEdges"});
    for (const item of bestByPlace(elites, axes)) {
        const [[x0, x1], [y1, y0]] = [x, y].map(({scale}, d) =>
            bordersOf(axes[d], blockOf(axes[d], item)).map(scale),
        );
        const tile = {x: x0, y: y0, width: x1 - x0, height: y1 - y0};
        cells.append("rect").attr({...tile, fill: colourOf(item)});
        tiles.set(item, {...tile, x: left + x0});
    }
    return frame.end;
}

function drawMaps(canvas, width, {elites, axes, objective}, tiles) {
    const ends = [elites.at(-1).point[0], elites[0].point[0]];
    const colourOf = item => shade(shareOf(item.point[0], ...ends));
    let top = addColourBar(canvas, titleOf(objective), ends, 0, width);
    if (axes.length === 2) {
        return drawMap(
            canvas,
            {left: 0, top, width: Math.min(width, 540)},
            elites,
            axes,
            colourOf,
            tiles,
        );
    }
    const {cells, merged, name} = axes[2];
    const sliced = {...axes[2], merged: merged * Math.ceil(cells / merged / MOST_SLICES)};
    const across = Math.max(2, Math.floor(width / 220));
    let end = top;
    for (let slice = 0; slice * sliced.merged < cells; slice++) {
        const left = ((slice % across) * width) / across;
        top = left === 0 ? end : top;
        const range = bordersOf(sliced, slice)
            .map(value => formatNumber(value, 3))
            .join(" to ");
        addLabel(
            canvas,
            fitted(`${name} ${range}`, width / across - 20),
            left + width / across - 10,
            top + 12,
            "end",
        );
        end = drawMap(
            canvas,
            {left, top: top + 16, width: width / across},
            elites.filter(item => blockOf(sliced, item) === slice),
            axes.slice(0, 2),
            colourOf,
            tiles,
        );
    }
    return end;
}

// Choosing a behaviour for one role gives its old role to the behaviour that had this one.
function addAxisChoices(figure, axes) {
    const all = [...axes];
    const menus = ["across", "up", "slices"].map((role, d) => {
        const menu = figure.controls.append("label").text(role).append("select");
        menu.selectAll("option")
            .data(all)
            .enter()
            .append("option")
            .text(axis => axis.name);
        return menu.property("selectedIndex", d).on("change", () => {
            const other = axes.indexOf(all[menu.property("selectedIndex")]);
            [axes[d], axes[other]] = [axes[other], axes[d]];
            for (const [i, each] of menus.entries()) {
                each.property("selectedIndex", all.indexOf(axes[i]));
            }
            figure.redraw();
        });
    });
}

export function addArchive(run) {
    const {
        archive,
        objectives: [objective],
    } = run;
    const section = addSection("archive", "Archive");
    const designs = new Designs("archive", archive);
    const cellsIn = axes => axes.reduce((product, {cells}) => product * cells, 1);
    const axes = archive.axes.map((axis, d) => ({
        ...axis,
        stride: cellsIn(archive.axes.slice(d + 1)),
    }));
    const elites = designs.items
        .map(item => Object.assign(item, {cell: Number(designs.cell(item, "cell_index"))}))
        .sort((a, b) => (objective.maximize ? -1 : 1) * (a.point[0] - b.point[0]));
    designs.picked = elites[0];
    noteOrigin(section, run, archive.source);
    if (elites.length < archive.count) {
        addNotice(
            section,
            `Thinned: cells are merged into blocks of ${axes.map(axis => axis.merged).join(" × ")}, and the best elite of each is drawn, ` +
                `${formatCount(elites.length)} in all. A saved selection holds only those.`,
        );
    }
    const pair = section.append("div").attr("class", "pair");
    let mark = null;
    const figure = new Figure(pair, "archive", "The elite of each cell", (canvas, width) => {
        const tiles = new Map();
        const end = (axes.length === 1 ? drawSteps : drawMaps)(
            canvas,
            width,
            {elites, axes, objective},
            tiles,
        );
        mark = makeTilesPickable(canvas, designs, tiles, {
            left: 0,
            right: width,
            top: 0,
            bottom: end,
        });
        return end;
    });
    if (axes.length > 2) {
        addAxisChoices(figure, axes);
    }
    figure
        .redraw()
        .note(designs.thinning("elites"))
        .explain(
            `${formatCount(archive.count)} of ${counted(cellsIn(axes), "cell")} have an elite.`,
            `A blank ${elites.length < archive.count ? "block" : "cell"} has none.`,
            axes.length > 2 && "Where several cells fall on one place, it shows the best of them.",
            "Click to pick an elite, and drag a box to select.",
            PICKING_HELP,
        );
    listenToKeys(figure, designs);
    designs.watch(() => mark());
    addPanel(
        pair,
        designs,
        item => `Elite of cell ${item.cell}${item === elites[0] ? ", the best" : ""}`,
    );
}
