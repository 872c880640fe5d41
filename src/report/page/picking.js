// Picking and selecting designs in a plot, with the pointer or the keyboard.

// In pixels: a shorter drag is a click, and a click picks nothing that is further off.
const SHORTEST_DRAG = 4;
const FURTHEST_PICK = 40;

export const PICKING_HELP =
    "The arrow keys step through the designs, and the space bar selects the one that is picked.";

export function listenToKeys(figure, designs) {
    const actions = {
        ArrowLeft: () => designs.step(-1),
        ArrowRight: () => designs.step(1),
        Escape: () => designs.select([]),
        " ": () => designs.toggle(),
    };
    figure.svg.attr("tabindex", 0).on("keydown", () => {
        if (Object.hasOwn(actions, d3.event.key)) {
            d3.event.preventDefault();
            actions[d3.event.key]();
        }
    });
}

// `distance` is an item's from a position, and `isInside` tells whether it lies in a box. A box
// replaces the selection, or else `narrows` it, but never to nothing. With Shift it adds to it.
export function listenToPointer(parent, designs, {frame, items, distance, isInside, narrows}) {
    const surface = parent.append("g").attr("class", "screen-only brush");
    const brush = d3.svg
        .brush()
        .x(d3.scale.identity().domain([frame.left, frame.right]))
        .y(d3.scale.identity().domain([frame.top, frame.bottom]));
    brush.on("brushend", () => {
        const box = brush.extent();
        const adds = d3.event.sourceEvent.shiftKey;
        const position = d3.mouse(parent.node());
        surface.call(brush.clear());
        parent.node().ownerSVGElement.focus({preventScroll: true});
        if (Math.hypot(box[1][0] - box[0][0], box[1][1] - box[0][1]) >= SHORTEST_DRAG) {
            const among = narrows && !adds ? new Set(designs.selection()) : null;
            const found = items.filter(item => isInside(item, box) && (!among || among.has(item)));
            if (found.length > 0 || !among) {
                designs.select(adds ? [...designs.selected, ...found] : found);
            }
            return;
        }
        const distances = items.map(item => distance(item, position));
        if (d3.min(distances) <= FURTHEST_PICK) {
            designs.pick(items[distances.indexOf(d3.min(distances))]);
        }
    });
    // A finger scrolls the page, and its tap arrives as a click.
    surface.call(brush).on("touchstart.brush", null);
}
