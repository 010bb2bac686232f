document.body.replaceChildren();
document.forms[0].requestSubmit();
document.forms[0]?.requestSubmit();
[1].at(0);
"a".replaceAll("a", "b");
structuredClone({});
AbortSignal.timeout(1);
/(?<=a)b/.test("ab");
