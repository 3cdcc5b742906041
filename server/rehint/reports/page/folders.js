// The classes as a tree of folders, and as modules.

import { liesIn, project, sum } from "./project.js";

const NEARLY_ALL = 0.8;

function newFolder(path) {
  return { path, lines: 0, children: new Map() };
}

/** A folder that only holds one other, as src/main/java does, is joined to it. */
function joined(folder, parentPath) {
  const children = [...folder.children.values()];
  if (children.length === 1 && children[0].children) return joined(children[0], parentPath);
  const parts = folder.path.slice(parentPath.length).split("/").filter(Boolean);
  return {
    path: folder.path,
    lines: folder.lines,
    name: parts.length > 2 ? `${parts[0]}/…/${parts.at(-1)}` : parts.join("/"),
    children: children.map((child) => (child.children ? joined(child, folder.path) : child)).sort((a, b) => b.lines - a.lines),
  };
}

export function classesIn(folder) {
  return project.classes.filter((javaClass) => liesIn(folder, javaClass));
}

export function treeOf(path) {
  const top = newFolder(path);
  for (const javaClass of classesIn(path)) {
    let folder = top;
    for (const part of javaClass.path.slice(path.length).split("/").filter(Boolean).slice(0, -1)) {
      if (!folder.children.has(part)) folder.children.set(part, newFolder(folder.path ? `${folder.path}/${part}` : part));
      folder = folder.children.get(part);
      folder.lines += javaClass.lines;
    }
    folder.children.set(javaClass, javaClass);
  }
  return joined(top, path);
}

const wholeTree = treeOf("");

/** The folders on the way down to one, for as far as they exist. */
export function foldersDownTo(path, from = wholeTree) {
  const next = from.children.find((child) => child.children && (liesIn(child.path, { path: `${path}/` }) || liesIn(path, child)));
  return next && path.length > from.path.length ? [next, ...foldersDownTo(path, next)] : [];
}

/** A folder that holds nearly everything says little, and gives way to those in it. */
function packagesIn(folder) {
  return folder.children
    .filter((child) => child.children)
    .flatMap((child) => {
      const inner = child.lines > NEARLY_ALL * sum(folder.children, ({ lines }) => lines) ? packagesIn(child) : [];
      return inner.length ? inner : [child];
    });
}

/** A module is what holds a `src` folder, or else a folder at the top. A lone module is told by its packages. */
export function modulesOf() {
  const modules = new Map();
  for (const { path } of project.classes) {
    const match = /^(?:(.*?)\/)??src(?=\/)/.exec(path) ?? /^([^/]+)(?=\/)/.exec(path);
    if (match) modules.set(match[0], { path: match[0], name: match[1] ?? project.title });
  }
  if (modules.size > 1) return { title: "Module", folders: [...modules.values()] };
  return { title: "Package", folders: packagesIn(wholeTree) };
}

export function countsIn(folder) {
  const classes = classesIn(folder);
  return {
    classes: classes.length,
    lines: sum(classes, ({ lines }) => lines),
    smells: sum(classes, ({ smells }) => smells),
    classHints: classes.filter(({ isCandidate }) => isCandidate).length,
    methodHints: sum(classes, ({ methods }) => methods.filter(({ status }) => status === "hint").length),
  };
}
