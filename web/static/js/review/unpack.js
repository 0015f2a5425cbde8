// The one script in an HTML replay. It unpacks the page's modules and the match, and starts the last module.

const packed = Uint8Array.from(atob(document.getElementById("cargo").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { modules, ...match } = await new Response(unpacked).json();

const addresses = new Map();
for (const [name, source] of modules) {
  const linked = source.replace(/"module:([^"]+)"/g, (_, imported) => `"${addresses.get(imported)}"`);
  addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
}
const { start } = await import([...addresses.values()].at(-1));
start(match);
