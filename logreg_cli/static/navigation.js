// Goes from page to page of the site without unloading it, so that a Python started early lasts.

import { openPage } from "./page.js";

const pageOf = ({ pathname, search }) => pathname + search;
const folderOf = (address) => new URL(".", address).href;
const editionOf = (page) => page.querySelector("script[src]")?.getAttribute("src");

const scrolls = new Map();
let shown, leaving, wanted;

async function open() {
  shown = pageOf(location);
  leaving = new AbortController();
  await openPage(leaving.signal);
}

async function fetchPage(url) {
  const response = await fetch(url).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  return page && editionOf(page) === editionOf(document) ? page : null;
}

async function go(url, isNew) {
  scrolls.set(shown, scrollY);
  wanted = url;
  const page = await fetchPage(url);
  if (wanted !== url) return; // The reader has asked for another since.
  if (!page) return isNew ? location.assign(url) : location.reload();
  leaving.abort();
  if (isNew) history.pushState(null, "", url);
  document.title = page.title;
  document.body.replaceWith(page.body);
  scrollTo(0, isNew ? 0 : (scrolls.get(pageOf(url)) ?? 0));
  if (isNew) document.getElementById(decodeURIComponent(url.hash.slice(1)))?.scrollIntoView();
  dispatchEvent(new Event("pagechange"));
  await open();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || link.target || !isPlain || event.defaultPrevented) return;
  const url = new URL(link.href);
  if (!url.pathname.endsWith(".html") || folderOf(url) !== folderOf(location.href)) return;
  url.search ||= location.search; // The view stays, as slides or as a page.
  if (pageOf(url) === shown && url.hash) link.href = url;
  else {
    event.preventDefault();
    go(url, true);
  }
});
addEventListener("popstate", () => pageOf(location) === shown || go(new URL(location), false));
await open();
