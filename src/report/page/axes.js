// Scales, and the frame of a plot with two axes.
import {formatNumber} from "./format.js";
import {addLabel, addLine, fittedTitle, widthOf} from "./labels.js";
import {FAINT, INK} from "./palette.js";

// The length of a domain within these stays finite.
const LARGEST = 8e307;

// It covers the values, with a margin that is a share of their range.
export function scaleOver(values, {margin = 0.04, isLog = false} = {}) {
    const [least = 1, most = 1] = d3.extent(values);
    if (isLog) {
        const factor = most > least ? most ** margin / least ** margin : 2;
        return d3.scale.log().domain([least / factor || least, Math.min(most * factor, LARGEST)]);
    }
    const isFlat = most - least <= 1e-11 * Math.abs(most);
    const slack = isFlat ? Math.abs(most) / 20 || 1 : margin * most - margin * least;
    const within = value => Math.max(-LARGEST, Math.min(LARGEST, value));
    return d3.scale
        .linear()
        .domain([within(least - slack), within(most + slack)])
        .clamp(true);
}

function logTicks(scale, count) {
    const [least, most] = scale.domain();
    const powers = d3.range(Math.floor(Math.log10(least)), Math.ceil(Math.log10(most)) + 1);
    const stride = Math.ceil((powers.length - 2) / count) || 1;
    const leads = 3 * Math.log10(most / least) <= count + 2 ? [1, 2, 5] : [1];
    return powers
        .filter(power => power % stride === 0)
        .flatMap(power => leads.map(lead => Number(`${lead}e${power}`)))
        .filter(value => value >= least && value <= most);
}

// If one of an axis's ticks needs an exponent, all get one.
export function tickLabel(value, ticks) {
    const hasExponent = value !== 0 && ticks.some(tick => formatNumber(tick, 13).includes("e"));
    return hasExponent
        ? Number(value.toPrecision(13)).toExponential().replace("e+", "e")
        : formatNumber(value, 13);
}

export function ticksOf(scale, count) {
    const ticks = scale.base ? logTicks(scale, count) : [];
    const even = d3.scale.linear().domain(scale.domain());
    return [ticks, even.ticks(count)].find(found => found.length > 1) ?? even.ticks(count + 2);
}

// As many as fit side by side.
function ticksAcross(scale, length) {
    const ticks = ticksOf(scale, Math.max(2, Math.floor(length / 80)));
    const room = d3.max(ticks, value => widthOf(tickLabel(value, ticks))) + 10;
    const stride = Math.ceil((room * ticks.length) / length);
    return ticks.filter((_, i) => i % stride === 0);
}

// `axis` has a scale, a title, and perhaps `isWhole` for one that counts. Returns where it ends.
export function addBottomAxis(parent, axis, {left, right, top, bottom}, width) {
    const group = parent.append("g").attr("class", "axis x");
    axis.scale.range([left, right]);
    const ticks = ticksAcross(axis.scale, right - left);
    for (const value of ticks) {
        const [x, label] = [axis.scale(value), tickLabel(value, ticks)];
        if (!axis.isWhole || Number.isInteger(value)) {
            const tick = group.append("g").attr({class: "tick", transform: `translate(${x},0)`});
            addLine(tick, [0, top], [0, bottom], FAINT);
            addLine(tick, [0, bottom], [0, bottom + 4], INK);
            addLabel(
                tick,
                label,
                Math.min(0, width - x - widthOf(label) / 2 - 1),
                bottom + 14,
                "middle",
            );
        }
    }
    addLine(group, [left, bottom], [right, bottom], INK);
    const title = fittedTitle(axis.title, width - 8);
    const middle = Math.min((left + right) / 2, width - widthOf(title) / 2 - 4);
    addLabel(group, title, middle, bottom + 33, "middle").attr("class", "title");
    return bottom + 44;
}

// Draws both axes, and gives their scales their ranges. Returns the sides, and the `end` below.
export function addFrame(parent, x, y, {width, top, height}) {
    const ticks = ticksOf(y.scale, Math.max(2, Math.floor(height / 55))).filter(
        value => !y.isWhole || Number.isInteger(value),
    );
    const left = 32 + (d3.max(ticks, value => widthOf(tickLabel(value, ticks))) ?? 0);
    const frame = {left, right: width - 10, top: top + 8, bottom: top + 8 + height};
    const group = parent.append("g").attr("class", "axis y");
    y.scale.range([frame.bottom, frame.top]);
    for (const value of ticks) {
        const tick = group
            .append("g")
            .attr({class: "tick", transform: `translate(0,${y.scale(value)})`});
        addLine(tick, [left, 0], [frame.right, 0], FAINT);
        addLine(tick, [left - 4, 0], [left, 0], INK);
        addLabel(tick, tickLabel(value, ticks), left - 7, 0, "end");
    }
    addLabel(
        group,
        fittedTitle(y.title, height + 16),
        10,
        frame.top + height / 2,
        "middle",
        -90,
    ).attr("class", "title");
    frame.end = addBottomAxis(parent, x, frame, width);
    addLine(parent, [left, frame.top], [left, frame.bottom], INK);
    return frame;
}

export function heightFor(width, share) {
    return Math.max(240, Math.round(width * share));
}
