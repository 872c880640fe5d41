// A box plot of each setting's measure over its seeds.
import {addBottomAxis, scaleOver} from "./axes.js";
import {addCheckbox} from "./elements.js";
import {Figure} from "./figure.js";
import {formatNumber} from "./format.js";
import {addLabel, addLegend, addLine, fitted, paintOf, widthOf} from "./labels.js";
import {INK} from "./palette.js";

function addBox(parent, setting, x, y) {
    const {
        box: {dots},
        lower_quartile: lower,
        median,
        upper_quartile: upper,
        look,
    } = setting;
    const group = parent.append("g").attr("class", "box");
    const [least, most] = d3.extent(dots, dot => x(dot.value));
    addLine(group, [least, y], [most, y], INK).attr("class", "whiskers");
    if ([lower, upper].every(Number.isFinite)) {
        const fill = d3.interpolateRgb("#ffffff", look.colour)(0.22);
        group.append("rect").attr({
            x: x(lower),
            y: y - 11,
            width: x(upper) - x(lower),
            height: 22,
            fill,
            stroke: INK,
        });
    }
    dots.forEach(({seed, value}, i) => {
        group
            .append("path")
            .attr(paintOf(look))
            .attr({d: look.shape(3), transform: `translate(${x(value)},${y + 6 * ((i % 3) - 1)})`})
            .append("title")
            .text(`seed ${seed}: ${formatNumber(value, 15)}`);
    });
    if (Number.isFinite(median)) {
        addLine(group, [x(median), y - 11], [x(median), y + 11], INK).attr({
            class: "median",
            "stroke-width": 2.5,
        });
    }
}

// A seed with no feasible design has no value, and so no dot.
function rowLabel({label, seeds, box: {infeasible}}) {
    return infeasible > 0 ? `${label} (${infeasible} of ${seeds} infeasible)` : label;
}

function drawBoxes(canvas, width, settings, axis, heading) {
    const top = addLegend(canvas, [], width, heading) + 4;
    const labelRoom = d3.max(settings, setting => widthOf(rowLabel(setting)));
    const isBeside = labelRoom < 0.35 * width;
    const row = isBeside ? 36 : 50;
    const frame = {
        left: isBeside ? labelRoom + 14 : 16,
        right: width - 10,
        top,
        bottom: top + row * settings.length,
    };
    const end = addBottomAxis(canvas, axis, frame, width);
    settings.forEach((setting, i) => {
        const y = frame.top + row * (i + 1) - 18;
        if (isBeside) {
            addLabel(canvas, rowLabel(setting), frame.left - 8, y, "end");
        } else {
            addLabel(canvas, fitted(rowLabel(setting), width - 24), frame.left, y - 21);
        }
        if (setting.box.dots.length > 0) {
            addBox(canvas, setting, axis.scale, y);
        }
    });
    return end;
}

export function addBoxes(parent, name, settings, title, heading) {
    const values = settings.flatMap(setting => setting.box.dots.map(dot => dot.value));
    let isLog = d3.min(values) > 0 && d3.max(values) > 1000 * d3.min(values);
    const figure = new Figure(parent, name, `${title.name} of each setting`, (canvas, width) =>
        drawBoxes(canvas, width, settings, {scale: scaleOver(values, {isLog}), title}, heading),
    );
    if (d3.min(values) > 0) {
        addCheckbox(figure.controls, "log values", isLog, isOn => {
            isLog = isOn;
            figure.redraw();
        });
    }
    return figure.redraw();
}
