// Draws the page from the data at its end.
import {addNotice, addText} from "./elements.js";
import {showRun} from "./run.js";
import {showSweep} from "./sweep.js";

const STATES = {
    running: "is under way. Make the report again to see more",
    killed: "was killed before its end, and no job is using its folder",
    unfinished: "has not ended. Whether a job is using its folder cannot be told",
    stopped: "was stopped early, and can be carried on",
};

function showReport(data) {
    const header = d3.select("header");
    document.title = `${data.name}: Polydeme report`;
    header.append("h1").text(data.name);
    addText(
        header,
        `${data.kind === "run" ? "Run" : "Sweep"}, ${data.status}.`,
        `Report of ${data.made.slice(0, 16).replace("T", " ")} UTC.`,
    ).attr("id", "status");
    if (Object.hasOwn(STATES, data.status)) {
        addNotice(header, `This ${data.kind} ${STATES[data.status]}.`);
    }
    try {
        (data.kind === "run" ? showRun : showSweep)(header, data);
    } catch (error) {
        addNotice(header, `The rest of this page could not be drawn: ${error}`).classed(
            "error",
            true,
        );
        throw error;
    }
}

showReport(JSON.parse(document.getElementById("data").textContent));
