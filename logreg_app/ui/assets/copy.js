// execCommand, because navigator.clipboard is missing on plain HTTP, as in a classroom's network.
export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button");
  const fill = (event) => {
    event.clipboardData.setData("text/plain", data.text);
    if (data.html) event.clipboardData.setData("text/html", data.html);
    event.preventDefault();
  };
  button.textContent = data.label;
  button.onclick = () => {
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) return;
    button.textContent = `✓ ${data.done}`;
    setTimeout(() => (button.textContent = data.label), 2000);
  };
}
