// Adds up the picked cards, for display only.

export const { format: written } = new Intl.NumberFormat(document.documentElement.lang);

function showSum(picker) {
  const picked = [...picker.querySelectorAll("input:checked")];
  picked.sort((a, b) => (b.type === "radio") - (a.type === "radio") || a.dataset.adds - b.dataset.adds);
  const terms = picked.map((input) => Number(input.dataset.adds));
  const sum = Object.assign(document.createElement("bdi"), { className: "sum", dir: "ltr" });
  if (terms.length && terms.every(Boolean)) {
    sum.textContent = terms.map(written).join(" + ");
    if (terms.length > 1) sum.textContent += ` = ${written(terms.reduce((a, b) => a + b))}`;
  }
  const output = picker.querySelector(".running-sum");
  output.textContent = "";
  output.append(sum);
}

function showSums() {
  document.querySelectorAll("[data-picker]").forEach(showSum);
}

document.addEventListener("change", ({ target }) => {
  const picker = target.closest("[data-picker]");
  if (picker) showSum(picker);
});
document.addEventListener("htmx:afterSwap", showSums);
showSums();
