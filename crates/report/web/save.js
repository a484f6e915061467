// Saving a figure or a table as a file.

/** A file's name without its extension, in letters, digits and hyphens. */
const fileName = (title) => plainWords(title).join("-").slice(0, 80) || "errand";

function saveButton(title, extension, type, content) {
  const save = () => {
    const url = URL.createObjectURL(new Blob([content()], { type }));
    element("a", { href: url, download: `${fileName(title)}.${extension}` }).click();
    // The browser reads the address some time after the click.
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  };
  const label = `Save ${extension.toUpperCase()}`;
  return element("button", { type: "button", "aria-label": `${label}: ${title}`, click: save }, label);
}

const svgButton = (title, svg) => saveButton(title, "svg", "image/svg+xml", () => svg);

/** `content` gives the file's text. A byte-order mark goes before it, without which Excel misreads accents. */
const csvButton = (title, content) => saveButton(title, "csv", "text/csv", () => `\ufeff${content()}`);

/** A cell as errand's other tables write it: text that a spreadsheet would run gets an apostrophe in front. */
function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^['\s]*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[,;"\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csv = (rows) => rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
