// A double click sends a form once. A second sending would find its link spent, and hide the first one's answer.
addEventListener("click", (event) => event.detail > 1 && event.target.type === "submit" && event.preventDefault());

document.querySelector("[aria-invalid]:not([type=password])")?.focus();
