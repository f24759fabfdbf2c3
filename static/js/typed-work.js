// Keeps what was typed into a form and not yet saved, through a side trip or a change of language.
//
// It lives in the tab's sessionStorage, and goes when the tab closes or its user logs out. It is
// put back only into a form that the server still fills in as it did when the typing began.
(() => {
  const PREFIX = "typed:";
  const OWNER = "typed-by";
  const NEVER_KEPT = "[type=password], [type=hidden], [type=file], [readonly], [autocomplete=one-time-code]";
  // The hidden fields that name the version which a form was made from.
  const STAMPS = "[name=stamp], [name=seen], [name=version]";

  const otherTabs = new BroadcastChannel(PREFIX);
  const isPosted = "posted" in document.body.dataset;
  const refusal = document.querySelector("main .alert.error[role=alert], main [data-refused]");
  const owner = document.body.dataset.owner; // Blank if logged out, and missing on public pages.
  let isKeeping = owner !== "";

  const keptKeys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  const read = (key) => JSON.parse(sessionStorage.getItem(key));
  const write = (key, work) => sessionStorage.setItem(key, JSON.stringify(work));
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
  const valueOf = (field) => (isTick(field) ? field.checked : field.value);

  function servedValueOf(field) {
    if (isTick(field)) return field.defaultChecked;
    if (!field.options) return field.defaultValue;
    const options = [...field.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }

  function stopKeeping() {
    isKeeping = false;
    sessionStorage.clear();
  }

  class KeptForm {
    constructor(form) {
      this.form = form;
      this.fields = [...form.elements].filter(
        (field) => field.name && field.matches("input, select, textarea") && !field.matches(NEVER_KEPT),
      );
      const address = new URL(form.getAttribute("action") ?? "", location.href);
      this.key = PREFIX + [address.pathname + address.search, ...this.fields.map(nameOf)].join(" ");
      this.served = this.fields.map(servedValueOf);
      this.stamp = [...form.querySelectorAll(STAMPS)].map((field) => field.value);
    }

    watch() {
      const work = read(this.key);
      if (work && isSame(work.served, this.served)) {
        this.restore(work);
      } else if (work && isPosted) {
        // The server sent the typing back unsaved, so it still rests on the values served before.
        this.served = work.served;
        this.keep();
      } else {
        sessionStorage.removeItem(this.key);
      }
      // On the document, since a field may stand outside its form, and a tick may tick others.
      for (const type of ["input", "change"]) {
        document.addEventListener(type, ({ target }) => target.form === this.form && this.keep());
      }
      this.form.addEventListener("submit", () => this.keep({ isSent: true }));
    }

    keep({ isSent = false } = {}) {
      const typed = this.fields.map(valueOf);
      if (isKeeping && !isSame(typed, this.served)) {
        write(this.key, { served: this.served, stamp: this.stamp, typed, isSent });
      } else {
        sessionStorage.removeItem(this.key);
      }
    }

    restore(work) {
      // A tick, such as a signature, vouches for the version that was on the screen.
      const keepsTicks = isSame(work.stamp, this.stamp);
      this.fields.forEach((field, index) => {
        const typed = work.typed[index];
        if (typed === this.served[index] || (isTick(field) && !keepsTicks)) return;
        field[isTick(field) ? "checked" : "value"] = typed;
        field.closest("details")?.setAttribute("open", "");
      });
      this.keep();
      if (read(this.key)) this.announce();
    }

    announce() {
      const notice = document.getElementById("typed-notice").content.firstElementChild.cloneNode(true);
      notice.querySelector("button").addEventListener("click", () => {
        this.form.reset();
        this.keep();
        notice.remove();
      });
      this.form.prepend(notice);
    }
  }

  if (owner !== undefined && owner !== sessionStorage.getItem(OWNER)) {
    if (sessionStorage.getItem(OWNER) !== null) sessionStorage.clear();
    if (owner) sessionStorage.setItem(OWNER, owner);
  }
  otherTabs.addEventListener("message", stopKeeping);
  document.querySelector("[data-log-out]")?.addEventListener("submit", () => {
    stopKeeping();
    otherTabs.postMessage("logged out");
  });

  // What was sent is done with, unless it was refused or this very form has come back with it.
  const forms = [...document.querySelectorAll("main form:not([role=search], .filters)")];
  const keptForms = forms.map((form) => new KeptForm(form)).filter((each) => each.fields.length);
  for (const key of keptKeys()) {
    const work = read(key);
    if (!work.isSent) continue;
    const hasComeBack = keptForms.some((each) => each.key === key && !isSame(each.served, work.served));
    if (refusal || (isPosted && hasComeBack)) write(key, { ...work, isSent: false });
    else sessionStorage.removeItem(key);
  }
  if (isKeeping) for (const each of keptForms) each.watch();

  // A button may have asked for a place far down the page.
  if (refusal && location.hash) addEventListener("load", () => refusal.scrollIntoView());
})();
