// Downloads, uploads and the clipboard.

export async function save({ name, type, data }) {
  let blob = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], { type });
  if (type === "image/png") {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${data}` });
    await image.decode();
    const size = { width: 3 * image.width, height: 3 * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    blob = await new Promise((done) => canvas.toBlob(done));
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Plain HTTP has no navigator.clipboard.
export function copyText(button) {
  const field = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: 0, opacity: 0 });
  button.after(field);
  field.select();
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (copied) button.textContent = button.dataset.copied;
}

export async function contents(input) {
  const files = [...input.files];
  const limit = Number(input.dataset.limit);
  if (files.reduce((size, file) => size + file.size, 0) > limit) return { over: limit };
  const encoded = (file) =>
    new Promise((done) => {
      const reader = new FileReader();
      reader.onloadend = () => done([file.name, (reader.result ?? "").split(",")[1] ?? ""]);
      reader.readAsDataURL(file);
    });
  return { files: await Promise.all(files.map(encoded)) };
}
