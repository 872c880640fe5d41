// Progress against evaluations. A curve is an entry of a legend with `rows`, each of which is
// [evaluations, lower quartile, value, upper quartile], with null for what is unknown.
import {addFrame, heightFor, scaleOver} from "./axes.js";
import {addCheckbox} from "./elements.js";
import {Figure} from "./figure.js";
import {addLegend, paintOf} from "./labels.js";

// A curve with more rows has a shape on only a few of them.
const MOST_SHAPES = 12;

function valuesOf(curves) {
    return curves.flatMap(curve => curve.rows.flatMap(row => row.slice(1))).filter(Number.isFinite);
}

function drawCurves(canvas, width, curves, {title, heading}, view) {
    const top = addLegend(
        canvas,
        curves.filter(curve => curve.label),
        width,
        heading,
    );
    const counts = curves.flatMap(curve => curve.rows.map(row => row[0]));
    const x = {
        scale: scaleOver(view.logX ? counts : [0, ...counts], {isLog: view.logX, margin: 0.015}),
        title: {name: "evaluations"},
        isWhole: true,
    };
    const y = {scale: scaleOver(valuesOf(curves), {isLog: view.logY}), title};
    const frame = addFrame(canvas, x, y, {width, top, height: heightFor(width, 0.42)});
    const [across, ...up] = [x, y, y, y].map(
        ({scale}, i) =>
            row =>
                Number(scale(row[i]).toFixed(2)),
    );
    const band = d3.svg
        .area()
        .defined(row => !row.includes(null))
        .x(across)
        .y0(up[0])
        .y1(up[2]);
    const line = d3.svg
        .line()
        .defined(row => row[2] !== null)
        .x(across)
        .y(up[1]);
    for (const {rows, colour} of curves.filter(curve => curve.rows.some(band.defined()))) {
        canvas
            .append("path")
            .attr({class: "band", d: band(rows), fill: colour, "fill-opacity": 0.18});
    }
    curves.forEach((curve, c) => {
        const {rows, colour, dash, lineWidth, shape} = curve;
        canvas.append("path").attr({
            class: "curve",
            d: line(rows),
            fill: "none",
            stroke: colour,
            "stroke-width": lineWidth,
            "stroke-dasharray": dash,
            "stroke-linejoin": "round",
        });
        const known = rows.filter(line.defined());
        const stride = known.length > MOST_SHAPES ? Math.ceil(known.length / 5) : 1;
        const shift = Math.floor((stride * c) / curves.length);
        const isMarked = (_, i) => i === known.length - 1 || (curve.label && i % stride === shift);
        for (const row of known.filter(isMarked)) {
            canvas
                .append("path")
                .attr(paintOf(curve))
                .attr({d: shape(4), transform: `translate(${across(row)},${up[1](row)})`});
        }
    });
    return frame.end;
}

export function addCurves(parent, name, curves, title, heading) {
    const [least, most] = d3.extent(valuesOf(curves));
    const falls = curves.every(
        ({rows}) => rows.at(-1)[2] < (rows.find(row => row[2] !== null)?.[2] ?? 0),
    );
    const view = {logX: false, logY: falls && least > 0 && most > 1000 * least};
    const figure = new Figure(parent, name, `${title.name} against evaluations`, (canvas, width) =>
        drawCurves(canvas, width, curves, {title, heading}, view),
    );
    const offer = (key, label) =>
        addCheckbox(figure.controls, label, view[key], isOn => {
            view[key] = isOn;
            figure.redraw();
        });
    if (curves.every(({rows}) => rows[0][0] > 0)) {
        offer("logX", "log evaluations");
    }
    if (least > 0) {
        offer("logY", "log values");
    }
    return figure.redraw();
}
