"use strict";
const filters = [...document.querySelectorAll("nav select")];
const findings = [...document.querySelectorAll("article")];

function applyFilters() {
  for (const finding of findings)
    finding.hidden = filters.some(({ name, value }) => value && finding.dataset[name] !== value);
  const shown = findings.filter((finding) => !finding.hidden).length;
  document.querySelector("nav output").value = `${shown} of ${findings.length} shown`;
}

for (const filter of filters) filter.addEventListener("change", applyFilters);
if (filters.length) applyFilters();
