import assert from "node:assert/strict";
import * as fc from "fast-check";
import { COOKIE_KINDS, SECRET_KINDS } from "../../lib/base/secret_places.ts";
import { MASK, maskPrompt, maskSecrets } from "../../lib/base/secrets.ts";
import { indexed } from "../learn/mining/story.ts";
import { seeded } from "../support/property.ts";

// All of these are made up.
const PASSWORD = "w4lnut!Grove";
const RANDOM = ["kT9vQ2xLp7", "Rm4ZbW8nHc", "3JfY6dGs"].join("");

function assertMasks(mask: (text: string) => string, place: string, secret: string): void {
  assert.equal(mask(place.replace("%", () => secret)), place.replace("%", MASK));
}

Deno.test("a secret in a command or a file is masked by its place, even a plain word", () => {
  const places = [
    "PASS=% ./db.sh",
    "DB_PW=% make seed",
    "Server=db;Uid=app;Pwd=%;Encrypt=yes",
    "DB_PASSWORD  = %",
    "gh secret set STAGING --body %",
    "gh secret set STAGING --repo shop/api -b '%'",
    "echo % | sudo -S make install",
    "sudo -S make <<< '%'",
    "echo % | vercel env add MAIL production",
    "fly secrets set MAIL=%",
    "kubectl create secret generic mail --from-literal=smtp=%",
    "<password>%</password>",
    '<property name="mail.password" value="%"/>',
    "connect({ user: 'app', password: '%' })",
    "mail:\n  user: app\n  pass: %",
    'psk="%"',
    "rabbitmqctl add_user app %",
    "nmcli dev wifi connect Home password %",
    "ipmitool -U ops -P % power status",
    "xfreerdp /u:ops /p:% /v:box",
    "smtp.login('ops', '%')",
    "ssh-keygen -f id -N '%'",
    "ConvertTo-SecureString '%' -AsPlainText",
  ];
  for (const place of places) {
    for (const secret of ["walnut", RANDOM]) assertMasks(maskSecrets, place, secret);
  }
});

Deno.test("a plain word in an inline map is masked, and a type, a count or a path is not", () => {
  assertMasks(maskSecrets, "{ user: app, password: % }", "walnut");
  const kept = "{ password: string }\n  PASS: walnut_test\n  pass: 120456\n  pwd: /srv/app/current";
  assert.equal(maskSecrets(kept), kept);
});

Deno.test("a secret in prose is masked near its name, in any text", () => {
  const places = [
    "API key: %",
    "No, use password % instead",
    "the password for staging is %.",
    "take % as the admin password",
    "my new token, from this morning: `%`",
    "Password:\n%",
  ];
  for (const place of places) {
    for (const secret of [PASSWORD, RANDOM]) assertMasks(maskSecrets, place, secret);
  }
});

Deno.test("in a prompt, plain passwords, PINs and other languages are masked too", () => {
  const cases = [
    ["use password % instead", "walnut"],
    ["the password for the staging box is %, thanks", "walnut"],
    ['my passphrase is "%" for now', "walnut grove at dawn"],
    ["the pin is %", "4821"],
    ["sign in as ops / %", PASSWORD],
    ["密碼是%，請登入", PASSWORD],
    ["mein Passwort lautet %", PASSWORD],
    ["the password is % on both machines", "walnutgrove"],
    ["the password is now %", "walnut"],
    ["user ops password % then reload", "walnutgrove"],
    ["use '%' as the passphrase", "walnut grove at dawn"],
    ["% is the password for staging", "walnutgrove"],
    ["network Home, password % for guests", "walnutgrovelamp"],
    ["wifi key: %", "walnutgrove"],
    ["API key: %", "walnut-grove-7"],
    ["das Datenbankpasswort ist % und bleibt so", "walnussbaum"],
    ["mot de passe : %", "noixdecajou"],
    ["密码是%，请登录", "hetaoshulin"],
    ["зайди с паролем %", "орешник2031"],
    ["şifre % olacak", PASSWORD],
    ["lösenordet är %", PASSWORD],
  ] as const;
  for (const [place, secret] of cases) assertMasks(maskPrompt, place, secret);
});

Deno.test("a secret with spaces in it is masked whole, up to where the sentence goes on", () => {
  const phrases = ["walnut grove lamp", "Walnut77 running grove", "wlnt grvx lmpq dwnz"];
  for (const place of ["my password is %", "passphrase: % and the user is ops", "pw = %, thanks"]) {
    for (const phrase of phrases) assertMasks(maskPrompt, place, phrase);
  }
  assertMasks(maskPrompt, "mail app password % from today", phrases[2]!);
  for (const code of ["WLN7 GRVE LM2P DAWN", "wln7 grve lm2p dawn", "4000-1234-5678-9017"]) {
    assertMasks(maskPrompt, "enter % there", code);
  }
});

Deno.test("a secret is masked after a header's name, a login or an equals sign", () => {
  assertMasks(maskSecrets, "send x-shop-key % with it", PASSWORD);
  assertMasks(maskPrompt, "the tester is qa@shop.test with %", PASSWORD);
  assertMasks(maskPrompt, "secret = `%`", "walnut_grove_41");
});

Deno.test("a password in prose is masked whole, even with the shell's marks in it", () => {
  for (const secret of ["Wal&nut5grove", "Wal(nut)42", "w4l;nut|Grove!"]) {
    assertMasks(maskSecrets, "the password is %, as before", secret);
  }
});

Deno.test("a password is not taken for an algorithm because it holds x8 or ed64", () => {
  for (const secret of ["Fox8Grove", "Red64Walnut", "Mint8812Grove"]) {
    assertMasks(maskPrompt, "take the key % for it", secret);
  }
});

Deno.test("nearly every long random string is masked in a prompt, with no name near it", async () => {
  const alphabets = ["0-9a-f", "0-9a-z", "0-9A-Z", "0-9A-Za-z", "0-9A-Za-z+/", "0-9A-Za-z_-"];
  for (const alphabet of alphabets) {
    const characters = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))
      .filter((each) => new RegExp(`[${alphabet}]`).test(each));
    const string = fc.string({
      unit: fc.constantFrom(...characters),
      minLength: 32,
      maxLength: 64,
    });
    const missed = (await fc.sample(fc.noBias(string), { numRuns: 500, seed: 1 }))
      .filter((each) => maskPrompt(`try ${each} now`) !== `try ${MASK} now`);
    assert(missed.length <= 10, `${missed.length} of 500 in ${alphabet}, such as ${missed[0]}`);
  }
});

Deno.test("pasted cookies lose their values", () => {
  const places = [
    '[{"domain": ".shop.test", "name": "who", "value": "%", "secure": true}]',
    '[\n  {\n    "name": "who",\n    "value": "%",\n    "httpOnly": true\n  }\n]',
    '[{"domain": ".shop.test", "name": "who", "value": "%',
    ".shop.test\tTRUE\t/\tFALSE\t0\twho\t%",
    "who\t%\t.shop.test\t/\tSession",
    "my cookie: who=%",
    "curl -b 'who=%' shop.test",
  ];
  for (const place of places) {
    assert.doesNotMatch(maskPrompt(place.replace("%", "walnut")), /walnut/);
  }
});

Deno.test("ordinary prompts stay as they are", () => {
  const prompts = [
    "the password is wrong, and the token is expired",
    "add a password field to the login form in src/auth/login2.tsx",
    "hash the password with argon2id, and sign the token with HS256",
    "make the tests pass on node22.x before v2.1.0",
    "the key thing is phase-2-rollout, see PROJ-1234",
    "revert commit 4f2a91c07be3d55aa4f2a91c07be3d55aa4f2a91",
    "rename AbstractSingletonProxyFactoryBean2 in packages/web/src/components/ui/v2",
    "log in and open http://localhost:3000/settings",
    "PWD=/srv/app PASS=0 ./count.sh",
    "make sure the password is validated on submit",
    "use localStorage for the password cache, and password strength checks",
    "the token is undefined",
    "sign the key with ed25519 on x86_64, as a Uint8Array",
    "token: response.token",
    "das Passwort ist falsch",
    "the password is case sensitive, and the passphrase is stored somewhere safe",
    "the password is too short",
    "list the password requirements for password authentication",
    "they must test with i18n only",
    "try A100 H100 H200 B200 on ports 4000 4001 4002 4003",
    "mail qa@shop.test about release 2.1 and phase-2-rollout",
  ];
  for (const prompt of prompts) assert.equal(maskPrompt(prompt), prompt);
});

Deno.test("the reason typed at a refusal is masked as a prompt", () => {
  const [call] = indexed((told) => told.refused("deploy", `Use ${RANDOM} there`));
  assert.equal(call!.reason, `Use ${MASK} there`);
});

Deno.test("masking a prompt twice changes nothing more", async () => {
  const unit = fc.constantFrom(
    ..."password|key|pin| is | as the |cookie|a=b|; |: | |\n|'|word|4821".split("|"),
    ...[PASSWORD, ` ${RANDOM} `, MASK],
  );
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 10, size: "max" }), (text) => {
      const masked = maskPrompt(text);
      assert.equal(maskPrompt(masked), masked);
    }),
    seeded(3000),
  );
});

Deno.test("each clue begins with three plain characters", () => {
  const clues = [...SECRET_KINDS, ...COOKIE_KINDS].flatMap(({ clue }) => clue.split("|"));
  assert.deepEqual(clues.filter((clue) => !/^[^\\[(?*+{]{3}(?![?*])/.test(clue)), []);
});
