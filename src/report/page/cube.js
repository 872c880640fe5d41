// Points of three objectives, in a box that can be turned. See space.js for what it takes and returns.
import {scaleOver, tickLabel, ticksOf} from "./axes.js";
import {titleOf} from "./format.js";
import {addLabel, addLine, fittedTitle, widthOf} from "./labels.js";
import {FAINT, INK} from "./palette.js";
import {spaceOfDots} from "./scatter.js";

// The box reaches from -HALF to HALF on each axis.
const HALF = 0.5;

function replaced(corner, d, value) {
    return corner.map((old, i) => (i === d ? value : old));
}

// The floor and the two far walls, with a line for each tick.
function addWalls(parent, axes, far, project) {
    for (const [d, {scale, ticks}] of axes.entries()) {
        for (const at of [-HALF, ...ticks.map(scale), HALF]) {
            const start = replaced(far, d, at);
            for (const other of [(d + 1) % 3, (d + 2) % 3]) {
                addLine(
                    parent,
                    project(start),
                    project(replaced(start, other, -far[other])),
                    FAINT,
                );
            }
        }
    }
}

// Along the edge through `corner`, with its labels on the side away from the box.
function addEdge(parent, {scale, ticks, labelWidth, title}, d, corner, project) {
    const [from, to] = [-HALF, HALF].map(at => project(replaced(corner, d, at)));
    const middle = [0, 1].map(i => (from[i] + to[i]) / 2);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const across = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    const centre = project([0, 0, 0]);
    const side = Math.sign(d3.sum([0, 1], i => across[i] * (middle[i] - centre[i])));
    const [outX, outY] = across.map(part => side * part);
    const reach = (Math.abs(outX) * labelWidth) / 2 + Math.abs(outY) * 6;
    const group = parent.append("g").attr("class", "axis");
    addLine(group, from, to, INK);
    for (const value of ticks) {
        const at = project(replaced(corner, d, scale(value)));
        const tick = group.append("g").attr({class: "tick", transform: `translate(${at})`});
        addLine(tick, [0, 0], [4 * outX, 4 * outY], INK);
        addLabel(tick, tickLabel(value, ticks), (reach + 7) * outX, (reach + 7) * outY, "middle");
    }
    const slope =
        d === 2 ? -90 : (Math.atan((to[1] - from[1]) / (to[0] - from[0])) * 180) / Math.PI;
    const offset = 2 * reach + 20;
    addLabel(
        group,
        fittedTitle(title, length + 40),
        middle[0] + offset * outX,
        middle[1] + offset * outY,
        "middle",
        slope,
    ).attr("class", "title");
}

export function addCube(parent, objectives, points, {width, top, turn, tilt}) {
    const axes = objectives.map((objective, d) => {
        const scale = scaleOver(points.map(point => point[d])).range([-HALF, HALF]);
        const widest = ticks => d3.max(ticks, value => widthOf(tickLabel(value, ticks)));
        const ticks = ticksOf(scale, width < 500 || widest(ticksOf(scale, 5)) > 45 ? 3 : 5);
        const labelWidth = widest(ticks);
        return {scale, ticks, labelWidth, title: titleOf(objective)};
    });
    const [[sin, cos], [rise, run]] = [turn, tilt].map(degrees => [
        Math.sin((degrees * Math.PI) / 180),
        Math.cos((degrees * Math.PI) / 180),
    ]);
    const margin = 34 + d3.max(axes, axis => axis.labelWidth);
    const size = Math.max(40, Math.min(330, (width - 1.9 * margin) / Math.SQRT2));
    const height = size * (Math.SQRT2 * rise + run);
    const project = ([u, v, w]) => [
        width / 2 + 0.05 * margin + size * (u * cos - v * sin),
        top + 8 + height / 2 + size * ((u * sin + v * cos) * rise - w * run),
    ];
    const far = [sin < 0 ? HALF : -HALF, cos < 0 ? HALF : -HALF, -HALF];
    const corners = [replaced(far, 1, -far[1]), replaced(far, 0, -far[0])];
    corners.push(corners[project(corners[0])[0] < project(corners[1])[0] ? 0 : 1]);
    addWalls(parent.append("g"), axes, far, project);
    const edges = parent.append("g");
    for (const [d, axis] of axes.entries()) {
        addEdge(edges, axis, d, corners[d], project);
    }
    const drawn = edges.node().getBBox();
    const bottom = top + 8 + height;
    return spaceOfDots(point => project(point.map((value, d) => axes[d].scale(value))), {
        left: 0,
        right: width,
        top,
        bottom,
        end: Math.max(bottom + 42, drawn.y + drawn.height + 4),
    });
}
