// On the static site, before anything shows: goes from a page's index.html to its copy in the visitor's language.
{
  const offered = document.currentScript.dataset.languages.split(" ");
  const kept = (area) => {
    try {
      return JSON.parse(window[area].getItem("oddice:language"));
    } catch {
      return null;
    }
  };
  const offerFor = (tag) => {
    const [base] = tag.split("-");
    return [tag, base].find((code) => offered.includes(code)) ?? offered.find((code) => code.startsWith(`${base}-`));
  };
  const tags = [kept("sessionStorage"), kept("localStorage"), ...navigator.languages].filter(Boolean);
  const wanted = tags.map((tag) => offerFor(String(tag).toLowerCase())).find(Boolean) ?? "en";
  const rest = location.search + location.hash;
  if (/\/index\.(?!html$)[^/]+$/.test(location.pathname)) {
    // A page has one address in all languages. Its work is kept under that, and a link to it suits anyone.
    history.replaceState(history.state, "", `./${rest}`);
  } else if (wanted !== document.documentElement.lang) {
    document.documentElement.hidden = true;
    location.replace(`index.${wanted}.html${rest}`);
  }
}
