// The report's data, joined up.

import { byId } from "./dom.js";

export const project = JSON.parse(byId("data").textContent);
export const classesByKey = new Map();

export function sum(items, valueOf) {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function liesIn(folder, { path }) {
  return !folder || path.startsWith(`${folder}/`);
}

function completeClass(javaClass) {
  const place = `${javaClass.path}:${javaClass.name}`;
  javaClass.key = classesByKey.has(place) ? `${place}:${javaClass.line}` : place;
  classesByKey.set(javaClass.key, javaClass);
  javaClass.status ??= "clean";
  javaClass.smells = javaClass.status === "silenced" ? 0 : (javaClass.smellTexts?.length ?? 0);
  javaClass.qualified = [javaClass.package, javaClass.name].filter(Boolean).join(".");
  javaClass.methods = [];
}

project.classes.forEach(completeClass);
for (const method of project.methods) {
  method.owner = project.classes[method.owner];
  method.owner.methods.push(method);
}
for (const duplicate of project.duplicates) {
  for (const place of duplicate.places) place.owner = project.classes[place.owner];
}
for (const plan of project.plans) {
  plan.owners = plan.owners.map((index) => project.classes[index]);
  for (const owner of plan.owners) owner.plan = plan;
}
