// Handing the reader a file.

function download(name, type, text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], {type}));
    link.download = name;
    link.click();
}

function csvCell(value) {
    const text = String(value ?? "");
    const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
    const isFormula = !isNumber && /^\s*[=+\-@]/.test(text);
    return isFormula || /[,;"\t\r\n]/.test(text)
        ? `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`
        : text;
}

export function saveCsv(name, rows) {
    const lines = rows.map(cells => `${cells.map(csvCell).join(",")}\n`);
    download(`${name}.csv`, "text/csv", lines.join(""));
}

// A plot is styled by attributes alone, so its copy needs nothing of the page.
export function saveSvg(name, svg) {
    const copy = svg.cloneNode(true);
    d3.select(copy).attr("tabindex", null).selectAll(".screen-only").remove();
    const markup = new XMLSerializer().serializeToString(copy);
    const withoutControls = markup.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
    download(
        `${name}.svg`,
        "image/svg+xml",
        `<?xml version="1.0" encoding="UTF-8"?>\n${withoutControls}\n`,
    );
}
