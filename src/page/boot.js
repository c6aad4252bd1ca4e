// Says why the page has not started. It is a plain script in old syntax, so that it runs where the modules cannot.

(function () {
  const MISSING_FILE = "Quartobase cannot start, because one of its files did not arrive. Check your connection.";
  const needs = [
    window.HTMLDialogElement,
    "toSorted" in Array.prototype,
    window.CSS && CSS.supports("container-type", "size") && matchMedia("(width >= 0px)").matches,
  ];

  /** @param {string} cause */
  function report(cause) {
    const [place, isEarly] = [document.getElementById("cause"), document.readyState === "loading"];
    // Once the page has started, it has no such place, and speaks for itself.
    if (!place && !isEarly) return;
    document.documentElement.setAttribute("data-unfit", "");
    if (place) place.textContent = cause;
    else addEventListener("DOMContentLoaded", report.bind(null, cause));
  }

  /** A module's error does not say why it failed, so this asks for it again. @param {string} address */
  function checkType(address) {
    fetch(address).then(
      function (reply) {
        const type = reply.headers.get("content-type") || "no type";
        if (!reply.ok || /javascript|ecmascript/.test(type)) return;
        report("Quartobase cannot start, because this server sends its scripts as " + type + ", not text/javascript.");
      },
      function () {},
    );
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    const file = event.target;
    if (file instanceof HTMLScriptElement) checkType(file.src);
    if (file instanceof Element && file.matches("script, [rel=stylesheet]")) report(MISSING_FILE);
    else if (event.message && event.filename.indexOf(location.origin) === 0) {
      report("Quartobase cannot start: " + event.message);
    }
  }

  if (needs.every(Boolean)) addEventListener("error", onError, true);
  else report("This browser is too old. Quartobase needs Chrome 110, Firefox 115 or Safari 16.4, or later.");
})();
