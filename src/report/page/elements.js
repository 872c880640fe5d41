// The page's HTML. Whatever comes from the data is set as text, and never parsed as markup.
import {counted} from "./format.js";

export function addSection(id, title) {
    const section = d3.select("main").append("section").attr("id", id);
    section.append("h2").text(title);
    d3.select("nav").append("a").attr("href", `#${id}`).text(title);
    return section;
}

// Takes sentences, and skips those that are false or null.
export function addText(parent, ...sentences) {
    return parent.append("p").text(sentences.filter(Boolean).join(" "));
}

export function addNotice(parent, text) {
    return addText(parent, text).attr("class", "notice");
}

export function addButton(parent, label, action) {
    return parent.append("button").attr("type", "button").text(label).on("click", action);
}

export function addCheckbox(parent, label, isChecked, onChange) {
    const holder = parent.append("label");
    holder
        .append("input")
        .attr("type", "checkbox")
        .property("checked", isChecked)
        .on("change", () => onChange(d3.event.target.checked));
    holder.append("span").text(label);
}

// Each fact is a term and its value. One without a value is skipped.
export function addFacts(parent, facts) {
    const list = parent.append("dl").attr("class", "facts");
    for (const [term, value] of facts.filter(([, shown]) => shown)) {
        const fact = list.append("div");
        fact.append("dt").text(term);
        fact.append("dd").text(value);
    }
}

// A column is a heading, a function from a row to its text, and perhaps a class.
export function addTable(parent, columns, rows) {
    const table = parent.append("div").attr({class: "scroller", tabindex: 0}).append("table");
    const head = table.append("thead").append("tr");
    const lines = table.append("tbody").selectAll("tr").data(rows).enter().append("tr");
    for (const [heading, textOf, kind] of columns) {
        head.append("th").attr({scope: "col", class: kind}).text(heading);
        lines.append("td").attr("class", kind).text(textOf);
    }
    return table;
}

export function addFile(parent, name, {lines, isCut}, isOpen) {
    const holder = parent.append("details").property("open", isOpen);
    holder
        .append("summary")
        .text(`${name}, ${isCut ? "shortened here" : counted(lines.length, "line")}`);
    holder.append("pre").attr("tabindex", 0).text(lines.join("\n"));
}
