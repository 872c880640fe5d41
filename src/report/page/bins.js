// The bins of CMOEA: how each one's best design does on every subtask, and its performance.
import {addBottomAxis, scaleOver} from "./axes.js";
import {Designs} from "./designs.js";
import {addNotice, addSection} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatCount, titleOf} from "./format.js";
import {addColourBar, addLabel, addLegend, fitted, widthOf} from "./labels.js";
import {noteOrigin} from "./origin.js";
import {BLUE, INK, inkOn, shade, SHAPES, shareOf} from "./palette.js";
import {addPanel} from "./panel.js";
import {listenToKeys, PICKING_HELP} from "./picking.js";
import {makeTilesPickable} from "./tiles.js";

function addScores(canvas, bins, objectives, {left, top, column, row}) {
    const group = canvas.append("g").attr({class: "scores", "shape-rendering": "crispEdges"});
    const dots = canvas.append("g");
    objectives.forEach(({name, maximize}, d) => {
        const ends = d3.extent(bins, bin => bin.point[d]);
        const x = left + d * column;
        if (d % Math.ceil(12 / column) === 0) {
            addLabel(canvas, fitted(name, 110), x + column / 2, top - 5, "start", -90);
        }
        bins.forEach((bin, i) => {
            const y = top + i * row;
            const fill = shade(
                shareOf(bin.point[d], ends[Number(!maximize)], ends[Number(maximize)]),
            );
            group.append("rect").attr({x, y, width: column, height: row, fill});
            if (bin.subtasks.has(name)) {
                const r = Math.min(column, row) / 4;
                dots.append("circle").attr({
                    cx: x + column / 2,
                    cy: y + row / 2,
                    r,
                    fill: inkOn(fill),
                });
            }
        });
    });
}

function drawBins(canvas, width, bins, objectives, tiles) {
    const key = {label: "a subtask of the bin", colour: INK, shape: () => SHAPES.circle(3)};
    const title = {name: "score, from the worst (0) to the best (1) of these designs"};
    const nameRoom = Math.min(
        110,
        d3.max(objectives, ({name}) => widthOf(name)),
    );
    const top =
        addColourBar(canvas, title, [0, 1], addLegend(canvas, [key], width), width) + nameRoom + 8;
    const row = Math.max(9, Math.min(24, 560 / bins.length));
    const column = Math.min(34, (0.5 * width) / objectives.length);
    const left = 24;
    const frame = {
        left: left + column * objectives.length + 16,
        right: width - 10,
        top,
        bottom: top + row * bins.length,
    };
    const x = {
        scale: scaleOver([0, ...bins.map(bin => bin.performance)], {margin: 0}).nice(),
        title: titleOf({name: "performance", maximize: true}),
    };
    const end = addBottomAxis(canvas, x, frame, width);
    addLabel(canvas, "bins, by number of subtasks", 10, (top + frame.bottom) / 2, "middle", -90);
    addScores(canvas, bins, objectives, {left, top, column, row});
    const bars = canvas.append("g").attr({class: "performances", fill: BLUE});
    bins.forEach((bin, i) => {
        const y = top + i * row;
        const [from, to] = d3.extent([0, bin.performance].map(x.scale));
        bars.append("rect").attr({x: from, y: y + row * 0.15, width: to - from, height: row * 0.7});
        tiles.set(bin, {x: left, y, width: frame.right - left, height: row});
    });
    return end;
}

export function addBins(run) {
    const section = addSection("bins", "Bins");
    const designs = new Designs("bins", run.bins);
    const bins = designs.items;
    for (const bin of bins) {
        bin.subtasks = new Set(designs.cell(bin, "bin_subtasks").split(" "));
        bin.performance = Number(designs.cell(bin, "bin_performance")) || 0;
    }
    bins.sort((a, b) => b.subtasks.size - a.subtasks.size);
    noteOrigin(section, run, run.bins.source);
    if (bins.length < run.bins.count) {
        addNotice(
            section,
            `Thinned: ${formatCount(bins.length)} of the ${counted(run.bins.count, "bin")} are drawn, the one for all subtasks and those for the fewest. ` +
                "A saved selection holds only those.",
        );
    }
    const pair = section.append("div").attr("class", "pair");
    let mark = null;
    const figure = new Figure(pair, "bins", "The best design of each bin", (canvas, width) => {
        const tiles = new Map();
        const end = drawBins(canvas, width, bins, run.objectives, tiles);
        mark = makeTilesPickable(canvas, designs, tiles, {
            left: 0,
            right: width,
            top: 0,
            bottom: end,
        });
        return end;
    });
    figure
        .redraw()
        .note(designs.thinning("bins"))
        .explain(
            "A row is the best design of one bin. The top row is the bin for all subtasks, and so the answer.",
            "Click to pick a row, and drag a box to select.",
            PICKING_HELP,
        );
    listenToKeys(figure, designs);
    designs.watch(() => mark());
    addPanel(
        pair,
        designs,
        bin =>
            `Bin ${designs.cell(bin, "bin_index")}, for ${
                bin === bins[0] ? "all subtasks" : counted(bin.subtasks.size, "subtask")
            }`,
    );
}
