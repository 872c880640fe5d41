// Draws the page from the data at its end.
const data = JSON.parse(document.getElementById("data").textContent);
d3.select("main").append("pre").text(JSON.stringify(data, null, 2));
