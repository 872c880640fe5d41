// Text within a plot: labels that fit, and legends.
import {digitsFor, formatNumber} from "./format.js";
import {GREY, shade} from "./palette.js";

export const FONT = "Helvetica, Arial, sans-serif";
export const FONT_SIZE = 12;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${FONT_SIZE}px ${FONT}`;

export function widthOf(text) {
    return ruler.measureText(text).width;
}

// Cuts the middle, since names that are alike tend to differ at their ends.
export function fitted(text, room) {
    const letters = [...text];
    let shown = text;
    for (
        let kept = Math.min(letters.length, room) >> 1;
        kept > 0 && widthOf(shown) > room;
        kept--
    ) {
        shown = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
    }
    return shown;
}

export function fittedTitle({name, hint = ""}, room) {
    return fitted(name, Math.max(room - widthOf(hint), 50)) + hint;
}

// `y` is the middle of the line.
export function addLabel(parent, text, x, y, anchor = "start", turn = 0) {
    return parent
        .append("text")
        .attr({
            transform: `translate(${x},${y})${turn ? `rotate(${turn})` : ""}`,
            dy: "0.35em",
            "text-anchor": anchor,
        })
        .text(text);
}

export function addLine(parent, [x1, y1], [x2, y2], stroke) {
    return parent.append("line").attr({x1, y1, x2, y2, stroke});
}

export function paintOf({colour, isHollow, outline = "#ffffff"}) {
    return isHollow
        ? {fill: "none", stroke: colour, "stroke-width": 1.3}
        : {fill: colour, stroke: outline, "stroke-width": 0.5};
}

// An entry has a label, a colour, and a shape, a line or both. Returns the height.
export function addLegend(parent, entries, width, heading) {
    const legend = parent.append("g").attr("class", "legend");
    let [x, y] = [4, 12];
    if (heading) {
        const label = fitted(`${heading}:`, width - 8);
        addLabel(legend, label, x, y).attr("class", "heading");
        x += widthOf(label) + 12;
    }
    for (const entry of entries) {
        const keyWidth = entry.lineWidth ? 34 : 14;
        const label = fitted(entry.label, width - keyWidth - 16);
        const length = keyWidth + 5 + widthOf(label);
        if (x > 4 && x + length > width - 4) {
            [x, y] = [4, y + 19];
        }
        const key = legend.append("g").classed("screen-only", entry.isScreenOnly === true);
        if (entry.lineWidth) {
            addLine(key, [x, y], [x + keyWidth, y], entry.colour).attr({
                "stroke-width": entry.lineWidth,
                "stroke-dasharray": entry.dash,
            });
        }
        if (entry.shape) {
            key.append("path")
                .attr({d: entry.shape(5), transform: `translate(${x + keyWidth / 2},${y})`})
                .attr(paintOf(entry));
        }
        addLabel(key, label, x + keyWidth + 5, y);
        x += length + 16;
    }
    return entries.length > 0 || heading ? y + 12 : 0;
}

// The key to `shade`, from the value that is lightest to the darkest. Returns where it ends.
export function addColourBar(parent, title, [light, dark], top, width) {
    const STEPS = 40;
    const digits = digitsFor([light, dark]) - 2;
    const bar = parent.append("g").attr("class", "legend");
    const length = Math.min(240, width - 8);
    addLabel(bar, fittedTitle(title, width - 8), 4, top + 10);
    for (const step of d3.range(STEPS)) {
        const x = (length * step) / STEPS;
        const fill = shade(light === dark ? 1 : step / (STEPS - 1));
        bar.append("rect").attr({x: 4 + x, y: top + 20, width: length - x, height: 10, fill});
    }
    bar.append("rect").attr({
        x: 4,
        y: top + 20,
        width: length,
        height: 10,
        fill: "none",
        stroke: GREY,
    });
    addLabel(bar, formatNumber(light, digits), 4, top + 40);
    addLabel(bar, formatNumber(dark, digits), 4 + length, top + 40, "end");
    return top + 52;
}
