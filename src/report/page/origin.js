// Where the designs of a run come from, if they are not its final results.
import {addNotice} from "./elements.js";
import {formatCount} from "./format.js";

export function noteOrigin(parent, run, source) {
    const origin = {
        evaluations:
            "is the front of all the evaluations that it has recorded, in evaluations.csv. " +
            "A final front holds only the islands' last members",
        checkpoint: `comes from its checkpoint after generation ${formatCount(run.checkpoint)}`,
        earlier: "is what an earlier start of the run left",
    }[source];
    if (origin) {
        addNotice(parent, `The run has no final results, so this ${origin}.`);
    }
}
