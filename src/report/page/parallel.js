// Parallel coordinates. See space.js for what it takes and returns.
import {scaleOver, tickLabel} from "./axes.js";
import {addLabel, addLine, fitted, widthOf} from "./labels.js";
import {INK} from "./palette.js";

// With less room for each, the axes lie one below another.
const NARROWEST_COLUMN = 70;

// Each of these two draws the axes. Its `place` turns a place among the axes and one along them into
// a position, and back.
function addColumns(parent, axes, width, top) {
    const gap = (width - 8) / axes.length;
    const [best, worst] = [top + 62, top + 62 + Math.max(240, width * 0.45)];
    addLabel(parent, "Better is up, on every axis.", 4, top + 10);
    axes.forEach((axis, d) => {
        const x = 4 + gap * (d + 0.5);
        axis.at = x;
        const group = parent.append("g").attr("class", "axis");
        axis.scale.range([worst, best]);
        addLabel(group, fitted(axis.name, gap - 6), x, best - 29, "middle").attr("class", "title");
        addLabel(group, axis.ends[0], x, worst + 13, "middle").attr("class", "end");
        addLabel(group, axis.ends[1], x, best - 12, "middle").attr("class", "end");
        addLine(group, [x, worst], [x, best], INK);
    });
    return {
        place: (among, along) => [among, along],
        frame: {left: 0, right: width, top: best - 6, bottom: worst + 6, end: worst + 26},
    };
}

function addRows(parent, axes, width, top) {
    const gap = Math.max(16, Math.min(60, 560 / axes.length));
    const [worstRoom, bestRoom] = [0, 1].map(end => d3.max(axes, axis => widthOf(axis.ends[end])));
    const nameRoom = Math.min(
        width / 4,
        d3.max(axes, axis => widthOf(axis.name)),
    );
    const [worst, best] = [nameRoom + worstRoom + 22, width - bestRoom - 10];
    addLabel(parent, "Better is to the right, on every axis.", 4, top + 10);
    axes.forEach((axis, d) => {
        const y = top + 34 + gap * d;
        axis.at = y;
        const group = parent.append("g").attr("class", "axis");
        axis.scale.range([worst, best]);
        addLabel(group, fitted(axis.name, nameRoom), 4, y).attr("class", "title");
        addLabel(group, axis.ends[0], worst - 6, y, "end").attr("class", "end");
        addLabel(group, axis.ends[1], best + 6, y).attr("class", "end");
        addLine(group, [worst, y], [best, y], INK);
    });
    const bottom = axes.at(-1).at + 10;
    return {
        place: (among, along) => [along, among],
        frame: {left: worst - 6, right: best + 6, top: top + 24, bottom, end: bottom + 4},
    };
}

export function addParallel(parent, objectives, points, {width, top}) {
    const axes = objectives.map(({name, maximize}, d) => {
        const scale = scaleOver(
            points.map(point => point[d]),
            {margin: 0},
        ).nice(20);
        scale.domain(maximize ? scale.domain() : [...scale.domain()].reverse());
        return {name, scale, ends: scale.domain().map(end => tickLabel(end, []))};
    });
    const hasColumns = width / axes.length >= NARROWEST_COLUMN;
    const {place, frame} = (hasColumns ? addColumns : addRows)(parent, axes, width, top);
    const pathOf = ({point}) =>
        `M${axes
            .map((axis, d) => place(axis.at.toFixed(1), axis.scale(point[d]).toFixed(1)))
            .join("L")}`;
    return {
        frame,
        draw(group, layer) {
            group
                .attr({
                    fill: "none",
                    stroke: layer.colour,
                    "stroke-width": layer.lineWidth,
                    "stroke-dasharray": layer.dash,
                    "stroke-opacity": Math.max(0.15, Math.min(1, 3.5 / layer.items.length ** 0.5)),
                })
                .selectAll("path")
                .data(layer.items)
                .enter()
                .append("path")
                .attr("d", pathOf);
        },
        distance(point, position) {
            const [among, along] = place(...position);
            const step = (among - axes[0].at) / (axes[1].at - axes[0].at);
            const d = Math.max(0, Math.min(axes.length - 2, Math.floor(step)));
            const [from, to] = [d, d + 1].map(i => axes[i].scale(point[i]));
            return Math.abs(from + (to - from) * Math.max(0, Math.min(1, step - d)) - along);
        },
        isInside(point, box) {
            const [[first, least], [last, most]] = box.map(corner => place(...corner));
            const crossings = axes.flatMap((axis, d) =>
                axis.at >= first && axis.at <= last ? [axis.scale(point[d])] : [],
            );
            return (
                crossings.length > 0 && crossings.every(along => along >= least && along <= most)
            );
        },
    };
}
