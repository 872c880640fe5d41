// Picking and selecting in a plot that gives each design a rectangle.
import {INK, VERMILION} from "./palette.js";
import {listenToPointer} from "./picking.js";

// `tiles` maps a design to its x, y, width and height. Returns the function that marks them anew.
export function makeTilesPickable(parent, designs, tiles, frame) {
    const marks = parent.append("g").attr({class: "screen-only", fill: "none"});
    const gap = (at, from, length) => Math.max(from - at, 0, at - from - length);
    listenToPointer(parent, designs, {
        frame,
        items: [...tiles.keys()],
        distance(item, [atX, atY]) {
            const {x, y, width, height} = tiles.get(item);
            return Math.hypot(gap(atX, x, width), gap(atY, y, height));
        },
        isInside(item, [[left, top], [right, bottom]]) {
            const {x, y, width, height} = tiles.get(item);
            return x < right && x + width > left && y < bottom && y + height > top;
        },
    });
    const outline = (items, name, stroke, thickness) => {
        const group = marks.append("g").attr({class: name, stroke, "stroke-width": thickness});
        for (const item of items.filter(one => tiles.has(one))) {
            group.append("rect").attr(tiles.get(item));
        }
    };
    const mark = () => {
        marks.node().replaceChildren();
        outline([...designs.selected], "selected", VERMILION, 1.5);
        outline([designs.picked], "halo", "#ffffff", 4.5);
        outline([designs.picked], "picked", INK, 2);
    };
    mark();
    return mark;
}
