// Numbers and names as the page words them.

export function formatCount(count) {
    return count.toLocaleString("en-US");
}

export function formatNumber(value, digits = 5) {
    if (!Number.isFinite(value)) {
        return "–";
    }
    const rounded = Number(value.toPrecision(digits));
    const size = Math.abs(rounded);
    return size !== 0 && (size >= 1e7 || size < 1e-4)
        ? rounded.toExponential().replace("e+", "e")
        : (rounded + 0).toLocaleString("en-US", {maximumSignificantDigits: digits});
}

// Enough significant digits to show a thousandth of these values' range.
export function digitsFor(values) {
    const [least, greatest] = d3.extent(values.filter(Number.isFinite));
    const size = Math.max(Math.abs(least), Math.abs(greatest));
    const digits = greatest > least ? Math.ceil(Math.log10(size / (greatest - least))) + 3 : 0;
    return Math.max(6, Math.min(15, digits));
}

export function formatShare(share) {
    return `${formatNumber(100 * share, 3)}%`;
}

export function formatSeconds(seconds) {
    const [unit, size] = [
        ["d", 86400],
        ["h", 3600],
        ["min", 60],
    ].find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
    return `${formatNumber(seconds / size, 3)} ${unit}`;
}

export function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatRange(first, last) {
    return first === last ? `${first}` : `${first}–${last}`;
}

// An axis title. Where room is short the name is cut, and the hint stays.
export function titleOf({name, maximize}) {
    return {name, hint: ` (${maximize ? "higher" : "lower"} is better)`};
}
