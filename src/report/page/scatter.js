// Points of two objectives. See space.js for what it takes and returns.
import {addFrame, heightFor, scaleOver} from "./axes.js";
import {titleOf} from "./format.js";
import {paintOf} from "./labels.js";

// The space in which `place` gives each point its position.
export function spaceOfDots(place, frame) {
    return {
        frame,
        draw(parent, layer) {
            const radius = layer.radius ?? (layer.items.length > 1000 ? 2 : 3.5);
            const paint = paintOf(layer);
            parent
                .attr(layer.items.length > 1000 && !layer.isHollow ? {fill: paint.fill} : paint)
                .selectAll("path")
                .data(layer.items)
                .enter()
                .append("path")
                .attr("d", layer.shape(radius))
                .attr(
                    "transform",
                    item => `translate(${place(item.point).map(at => at.toFixed(2))})`,
                )
                .attr("fill", layer.colourOf);
        },
        distance(point, [x, y]) {
            const at = place(point);
            return Math.hypot(at[0] - x, at[1] - y);
        },
        isInside(point, [[left, top], [right, bottom]]) {
            const [x, y] = place(point);
            return x >= left && x <= right && y >= top && y <= bottom;
        },
    };
}

export function addScatter(parent, objectives, points, {width, top}) {
    const [x, y] = objectives.map((objective, d) => ({
        scale: scaleOver(points.map(point => point[d])),
        title: titleOf(objective),
    }));
    const frame = addFrame(parent, x, y, {width, top, height: heightFor(width, 0.58)});
    return spaceOfDots(point => [x.scale(point[0]), y.scale(point[1])], frame);
}
