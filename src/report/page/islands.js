// The island graph, with what migration brought along each link.
import {addNotice, addSection, addTable} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatCount, formatRange} from "./format.js";
import {addColourBar, addLabel, addLegend, widthOf} from "./labels.js";
import {GREY, INK, inkOn, shade, VERMILION} from "./palette.js";

const MOST_LINKS_LISTED = 200;
const MOST_LINKS_LABELLED = 16;
const WIDEST_LINK = 5;

function nodeName({count, group}, node) {
    return formatRange(node * group, Math.min(count, (node + 1) * group) - 1);
}

// The nodes lie on a circle, but for the hub of a star.
function layOut(count, links, middle, radius) {
    const hasHub =
        count > 3 && links.length > 0 && links.every(({from, to}) => from === 0 || to === 0);
    return d3.range(count).map(node => {
        const angle =
            (2 * Math.PI * (node - hasHub)) / (count - hasHub) - (count === 2 ? Math.PI / 2 : 0);
        const [outX, outY] = hasHub && node === 0 ? [0, 0] : [Math.sin(angle), -Math.cos(angle)];
        return {x: middle[0] + radius * outX, y: middle[1] + radius * outY, outX, outY};
    });
}

// It bends to its own side, which parts it from the link back. Returns a place for its label.
function addArrow(parent, from, to, gap, {colour, lineWidth, dash}) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const side = [(from.y - to.y) / length, (to.x - from.x) / length];
    const aside = by => [(from.x + to.x) / 2 + by * side[0], (from.y + to.y) / 2 + by * side[1]];
    const bulge = Math.min(30, 0.55 * length);
    const bend = aside(bulge);
    const toward = ({x, y}, by) => {
        const share = by / Math.hypot(bend[0] - x, bend[1] - y);
        return [x + share * (bend[0] - x), y + share * (bend[1] - y)];
    };
    const head = Math.min(6 + 1.5 * lineWidth, length / 5);
    const angle = (Math.atan2(to.y - bend[1], to.x - bend[0]) * 180) / Math.PI;
    parent.append("path").attr({
        d: `M${toward(from, gap)}Q${bend} ${toward(to, gap + head)}`,
        fill: "none",
        stroke: colour,
        "stroke-width": lineWidth,
        "stroke-dasharray": dash,
    });
    parent.append("path").attr({
        d: `M0,0L${-head},${head / 2}V${-head / 2}Z`,
        transform: `translate(${toward(to, gap)})rotate(${angle})`,
        fill: colour,
    });
    return aside(bulge / 2 + 9 + 7 * Math.abs(side[0]));
}

function addLinks(canvas, links, nodes, gap, lookOf, isLabelled) {
    const group = canvas.append("g").attr("opacity", links.length > 200 ? 0.5 : null);
    for (const link of links) {
        const arrow = group.append("g").attr("class", "link");
        const place = addArrow(arrow, nodes[link.from], nodes[link.to], gap, lookOf(link.survived));
        arrow.append("title").text(link.title);
        if (isLabelled) {
            addLabel(arrow, formatCount(link.survived), ...place, "middle");
        }
    }
}

function addNodes(canvas, islands, nodes, size, labels) {
    const most = d3.max(islands.held) || 1;
    const stride = Math.ceil((size < 9 ? 8 + d3.max(labels, widthOf) : 1) / (4 * size));
    nodes.forEach(({x, y, outX, outY}, node) => {
        const held = islands.held[node];
        const fill = held === null ? "#ffffff" : shade(held / most);
        const group = canvas.append("g").attr("class", "island");
        group.append("circle").attr({cx: x, cy: y, r: size, fill, stroke: INK});
        group
            .append("title")
            .text(`${labels[node]}${held === null ? "" : ` holds ${formatCount(held)}`}`);
        if (widthOf(nodeName(islands, node)) <= 2 * size - 3) {
            addLabel(group, nodeName(islands, node), x, y, "middle").attr("fill", inkOn(fill));
        }
        if (labels[node] && node % stride === 0 && node + stride <= nodes.length) {
            const [labelX, labelY] = outX || outY ? [outX, outY] : [0, 1];
            addLabel(
                group,
                labels[node],
                x + labelX * (size + 5 + widthOf(labels[node]) / 2),
                y + labelY * (size + 11),
                "middle",
            );
        }
    });
}

function drawIslands(canvas, width, {islands, algorithms}, holding) {
    const count = islands.held.length;
    const links = islands.links.filter(({from, to}) => from !== to);
    const most = d3.max(links, link => link.survived) ?? 0;
    const widest = count > 32 ? WIDEST_LINK / 2 : WIDEST_LINK;
    const lookOf = survived =>
        survived > 0
            ? {colour: VERMILION, lineWidth: 0.5 + ((widest - 0.5) * survived) / most}
            : {colour: GREY, lineWidth: 1, dash: islands.hasMigrations ? "3 3" : null};
    const keys = [
        ...(most > 0 ? [{...lookOf(most), label: `${counted(most, "new migrant")} survived`}] : []),
        ...(links.some(link => link.survived === 0)
            ? [{...lookOf(0), label: islands.hasMigrations ? "none survived" : "link"}]
            : []),
    ];
    let top = addLegend(canvas, keys, width);
    if (islands.held[0] !== null) {
        top = addColourBar(canvas, {name: holding}, [0, d3.max(islands.held) || 1], top, width);
    }
    const reach = Math.min(width / 2, 130 + 14 * count, 300);
    const size = Math.min(16, (1.6 * reach) / count);
    const labels = d3.range(count).map(node => {
        const name = nodeName(islands, node);
        const algorithm =
            algorithms.length > 1 && islands.group === 1
                ? algorithms[node % algorithms.length]
                : "";
        return `${widthOf(name) <= 2 * size - 3 ? "" : name} ${algorithm}`.trim();
    });
    const radius = reach - size - 10 - d3.max(labels, widthOf);
    const nodes = layOut(count, links, [width / 2, top + radius + size + 26], radius);
    addLinks(
        canvas,
        links,
        nodes,
        size + 1,
        lookOf,
        islands.hasMigrations && links.length <= MOST_LINKS_LABELLED,
    );
    addNodes(canvas, islands, nodes, size, labels);
    return d3.max(nodes, node => node.y) + size + 40;
}

function addTables(parent, islands) {
    const name = node => nodeName(islands, node);
    const count = key => link => formatCount(link[key]);
    if (islands.hasMigrations && islands.links.length > 0) {
        const best = [...islands.links]
            .sort((a, b) => b.survived - a.survived)
            .slice(0, MOST_LINKS_LISTED);
        parent
            .append("h3")
            .text(
                best.length < islands.links.length
                    ? `Migrants on the ${best.length} best links`
                    : "Migrants",
            );
        addTable(
            parent,
            [
                [
                    "Link",
                    ({from, to}) =>
                        from === to ? `within ${name(from)}` : `${name(from)} → ${name(to)}`,
                ],
                ["Arrived", count("arrived"), "number"],
                ["New", count("fresh"), "number"],
                ["Survived", count("survived"), "number"],
            ],
            best,
        ).attr("class", "migrants");
    }
    if (islands.held[0] !== null) {
        parent.append("h3").text("Designs held");
        addTable(
            parent,
            [
                ["Island", (_, node) => name(node)],
                ["Designs", formatCount, "number"],
            ],
            islands.held,
        ).attr("class", "held");
    }
}

export function addIslands(run) {
    const {islands} = run;
    const section = addSection("islands", "Islands");
    const holding = `designs of the ${run.bins ? "bins" : run.archive ? "archive" : "front"} that it holds`;
    for (const link of islands.links) {
        link.title = `${nodeName(islands, link.from)} → ${nodeName(islands, link.to)}${
            islands.hasMigrations
                ? `: ${link.arrived} arrived, ${link.fresh} new, ${link.survived} survived`
                : ""
        }`;
    }
    if (!islands.hasMigrations && islands.links.length > 0) {
        addNotice(section, "To see what migration brought, run with output.migrations = yes.");
    }
    const pair = section.append("div").attr("class", "pair");
    new Figure(pair, "islands", "The islands and their links", (canvas, width) =>
        drawIslands(canvas, width, run, holding),
    )
        .redraw()
        .explain(
            `${counted(islands.count, "island")}, with ${islands.topology === "listed" ? "listed links" : `the topology ${islands.topology}`}.`,
            islands.group > 1 &&
                `A circle stands for ${islands.group} of them, and links within it are not drawn.`,
            islands.hasMigrations &&
                "A migrant is new if the island did not have it, and survived if it was then kept.",
            islands.held[0] !== null &&
                `Several islands may hold one design${islands.source === "checkpoint" ? ", as counted at the checkpoint" : ""}.`,
        );
    addTables(pair.append("aside"), islands);
}
