// The plot of objective space that suits the number of objectives.
//
// Each kind draws its axes over all points, and returns a space: its `frame`, and the means to `draw`
// a layer, to find a point's `distance` from a position, and to tell whether it `isInside` a box.
// A layer is an entry of a legend with `items`, each of which has a `point`.
import {addCube} from "./cube.js";
import {addLegend} from "./labels.js";
import {addParallel} from "./parallel.js";
import {addScatter} from "./scatter.js";

export function usesLines(objectives) {
    return objectives.length > 3;
}

// Adds the controls that it needs to the figure, and returns what they set.
export function addViewpoint(figure, objectives) {
    const viewpoint = {turn: 45, tilt: 25};
    const sliders =
        objectives.length === 3
            ? [
                  ["turn", 0, 360],
                  ["tilt", 10, 70],
              ]
            : [];
    for (const [name, min, max] of sliders) {
        figure.controls
            .append("label")
            .text(name)
            .append("input")
            .attr({type: "range", min, max, step: 5, name})
            .property("value", viewpoint[name])
            .on("input", () => {
                viewpoint[name] = Number(d3.event.target.value);
                figure.redraw();
            });
    }
    return viewpoint;
}

export function addSpaceLegend(parent, objectives, layers, width, heading) {
    const unused = usesLines(objectives) ? {shape: null} : {lineWidth: null};
    return addLegend(
        parent,
        layers.map(layer => ({...layer, ...unused})),
        width,
        heading,
    );
}

export function addSpace(parent, objectives, layers, view) {
    const add = usesLines(objectives)
        ? addParallel
        : objectives.length === 3
          ? addCube
          : addScatter;
    const points = layers.flatMap(layer => layer.items.map(item => item.point));
    const space = add(parent, objectives, points, view);
    for (const layer of layers) {
        space.draw(parent.append("g").attr("class", `layer ${layer.name}`), layer);
    }
    return space;
}
