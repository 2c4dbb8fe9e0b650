import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MASK, maskSecrets } from "../../lib/base/secrets.ts";
import { parseCommand } from "../../lib/base/shell/parse.ts";
import { keyOf } from "../../lib/base/shell/part.ts";
import { fails, indexed, mcp, type Step, works } from "../learn/mining/story.ts";
import { seeded } from "../support/property.ts";

// Everything here is made up, and put together at run time so that no scanner takes it for real.
const STEM = "Zq7x";
const SECRET = STEM.repeat(9);
const WORD = "plumtree";
const KEY_LINE = STEM.repeat(16);

function pem(lines: number, lineBreak = "\n"): string {
  const fence = (word: string): string => `-----${word} RSA PRIVATE ${"KEY"}-----`;
  return [fence("BEGIN"), ...Array(lines).fill(KEY_LINE), `${STEM}==`, fence("END")].join(
    lineBreak,
  );
}

/** Texts with a `%` where a secret is known by its place. */
const PLACES = [
  "curl -H 'X-Api-Key: %' https://api.test",
  'wget --header="PRIVATE-TOKEN: %" https://api.test',
  "keytool -list -storepass % -v",
  "openssl pkcs12 -passin pass:% -in a.p12",
  "API_TOKEN=% npm publish",
  "export AWS_SECRET_ACCESS_KEY='%'",
  'PGPASSWORD="%" psql',
  "docker run -e DB_PASS=% app",
  "tool --password=% --user me",
  "tool --api-key % run",
  "psql postgres://app:%@db.test/shop",
  "curl 'https://api.test/v1?access_token=%&page=2'",
  "curl -u me:% https://api.test",
  'curl -H "Authorization: Bearer %" https://api.test',
  "curl -H 'Cookie: %' https://api.test",
  'curl -d "{\\"password\\": \\"%\\"}" https://api.test',
  "mysql -u root -p% shop",
  "sshpass -p % ssh host",
  "docker login -u me -p % registry.test",
  "echo % | docker login -u me --password-stdin",
  "redis-cli -a % ping",
  "sqlcmd -S db.test -U sa -P % -Q 'select 1'",
  "unzip -P % backup.zip",
  "7z x backup.7z -p%",
  "ldapsearch -D cn=admin -w % uid=me",
  "sqlplus -S app/%@db.test",
  "htpasswd -bc users me %",
  "MY_SECRETS=% make",
  "npm config set _authToken %",
  "gh secret set DEPLOY_KEY --body %",
  "psql -c \"alter user app password '%'\"",
  '{"apiKey": "%", "name": "shop"}',
  "{'client_secret': '%'}",
  '{"auth": "%"}',
  "db:\n  password: %\n  port: 5432",
  'db:\n  password: "%"',
  "aws_secret_access_key = %",
  "machine api.test login me password %",
];

/** Places that may as well hold a word, so that only what looks random is masked. */
const LOOSE_PLACES = [
  "API_KEY_PROD=% GITHUB_TOKEN_CI=$CI make",
  "git clone https://%@git.test/shop",
  "error: the token is % and has expired",
  "got Bearer % instead",
  "https://files.test/a?sig=%&v=1",
];

for (const place of [...PLACES, ...LOOSE_PLACES]) {
  Deno.test(`only the secret is masked in ${JSON.stringify(place)}`, () => {
    for (const secret of PLACES.includes(place) ? [SECRET, WORD] : [SECRET]) {
      assert.equal(maskSecrets(place.replace("%", secret)), place.replace("%", MASK));
    }
  });
}

const TOKENS = [
  ..."sk-ant- sk_live_ ghp_ github_pat_ glpat- xoxb- npm_ AIza whsec_ hvs. dckr_pat_".split(" ")
    .map((prefix) => prefix + SECRET),
  "AKIA" + STEM.toUpperCase().repeat(4),
  ["eyJ" + SECRET, SECRET, SECRET].join("."),
];

Deno.test("a token that its issuer marks is masked wherever it stands", () => {
  for (const token of TOKENS) assert.equal(maskSecrets(`use (${token})`), `use (${MASK})`);
});

Deno.test("a password is masked whole, whatever marks it has", () => {
  const cases = [
    ["PASSWORD='%' x", "two words; $more"],
    ['{"password": "%"}', 'a\\"b'],
    ["redis://:%@db.test/0", "p@ss:w"],
    ["https://me:%@git.test/a", "ab/cd+e="],
    ["https://me:%@git.test/a", "ab/c@de"],
    ["postgres://app:%@db/shop", "ab@c/de"],
    ["https://me:%@git.test/a@v1", "abcde"],
    ["https://me:%@registry/@shop/ui", "abcde"],
  ] as const;

  for (const [place, secret] of cases) {
    assert.equal(maskSecrets(place.replace("%", () => secret)), place.replace("%", MASK));
  }
});

Deno.test("a PEM block is masked, be it escaped or cut at either end", () => {
  assert.equal(maskSecrets(`before\n${pem(3)}\nafter`), `before\n${MASK}\nafter`);
  assert.equal(maskSecrets(`echo "${pem(3, "\\n")}" > a`), `echo "${MASK}" > a`);
  for (const cut of [pem(3).split("\n").slice(0, 3), pem(3).split("\n").slice(2)]) {
    assert.doesNotMatch(maskSecrets(cut.join("\n")), new RegExp(STEM));
  }
});

const ORDINARY = [
  'git commit -m "add token refresh and set password rules"',
  "npm add jsonwebtoken zod",
  "git add src/token src/secret lib",
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/@me',
  'GH_TOKEN=$(gh auth token) API_KEY="${API_KEY}" token=$token make',
  'grep -rn "token=" src "lib"',
  'grep -c -e "-----BEGIN CERTIFICATE-----" a.pem && make',
  "tool --max-tokens=100 --sort-key name --no-auth serve --token-file a.txt",
  "cp login -p b && mysql -P 3306 -p",
  "git clone git@git.test:shop.git && ssh://git@git.test:22/shop",
  "TOKEN_TTL=86400000 SECRET_FILE=/run/s3cret TOKEN_TYPE=Bearer make",
  'curl -H "X-Api-Key: $API_KEY" https://api.test',
  "pip install sk-learn-compatible-models",
  "SyntaxError: Unexpected token: import",
  "error: password is required",
  "id = Column(primary_key=True)",
  "if (token == other || password === '') return",
  "tokens.map(token => token.text)",
  "commit 4f2a91c07be3d55aa4f2a91c07be3d55aa4f2a91",
];

for (const text of ORDINARY) {
  Deno.test(`nothing is masked in ${JSON.stringify(text)}`, () => {
    assert.equal(maskSecrets(text), text);
  });
}

Deno.test("a masked command runs the same programs", () => {
  const keysOf = (command: string): string[] => parseCommand(command).map(keyOf);

  for (const place of PLACES.filter((text) => !/^[{]|\n/.test(text))) {
    const command = `${place.replace("%", SECRET)} && make`;
    assert.deepEqual(keysOf(maskSecrets(command)), keysOf(command));
  }
});

function assertKeptNowhere(step: Step): void {
  const calls = indexed(step);
  assert.equal(calls.length, 1);
  assert.doesNotMatch(JSON.stringify(calls), new RegExp(`${STEM}|${WORD}`, "i"));
}

Deno.test("the index keeps no secret of a command, an error or a refusal", () => {
  const texts = [...PLACES, ...LOOSE_PLACES].map((place) => place.replace("%", SECRET));

  for (const text of [...texts, ...TOKENS, pem(3)]) {
    assertKeptNowhere(works(text));
    assertKeptNowhere(fails(text, text));
    assertKeptNowhere(fails("deploy", `error: cannot deploy\n${text}`));
    assertKeptNowhere(works("deploy | tail", `sh: 1: deploy: not found\n${text}`));
    assertKeptNowhere(mcp("mcp__db__run", { query: text }, text));
    assertKeptNowhere((told) => told.refused("deploy", `Do this instead:\n${text}`));
  }
});

Deno.test("the index keeps no part of a secret, wherever a long text is cut", () => {
  const secrets = [TOKENS[0]!, `postgres://app:${SECRET}@db.test`, `--token ${SECRET}`, pem(60)];

  for (const secret of secrets) {
    for (const limit of [160, 400, 500, 1000, 1500, 8000]) {
      for (let length = limit - 70; length < limit; length += 6) {
        const filler = "x ".repeat(length / 2);
        const rest = "y ".repeat(2000);
        assertKeptNowhere(
          fails(`echo ${filler}${secret} ${rest}`, `error: ${filler}${secret} ${rest}`),
        );
        assertKeptNowhere(fails("deploy", `${rest}\nerror: ${secret} ${filler}`));
        assertKeptNowhere((told) => told.refused("deploy", `${filler}${secret}`));
      }
    }
  }
});

Deno.test("colour in the middle of a secret does not hide it", () => {
  const text = `API_TOKEN\x1b[0m=\x1b[1m${SECRET}`;

  assertKeptNowhere(fails(text, text));
  assertKeptNowhere((told) => told.refused("deploy", text));
});

Deno.test("an MCP argument that is named as a secret is masked, however plain its value", () => {
  assertKeptNowhere(mcp("mcp__db__open", { password: WORD, api_key: WORD, a: { b: WORD } }));
});

Deno.test("a secret in a known place is masked, whatever commands stand around it", async () => {
  const secret = fc.stringMatching(/^[A-Za-z0-9_.+-]{0,30}$/).map((end) => `${STEM}${STEM}${end}`);
  const other = fc.constantFrom("", "cd app", "echo 'a b'", 'git commit -m "token"', ...PLACES)
    .map((command) => command.replace("%", "$SOME"));
  const place = fc.constantFrom(...PLACES);

  await fc.assert(
    fc.property(
      other,
      place,
      secret,
      other,
      (before, place, secret, after) =>
        !maskSecrets([before, place.replace("%", secret), after].join("\n")).includes(STEM),
    ),
    seeded(2000),
  );
});

Deno.test("masking twice changes nothing more", async () => {
  const pieces = [
    ..."token|password|--token |Bearer |Cookie: |https://|curl -u |mysql -p|ghp_|a|$A".split("|"),
    ...["=", ":", ": ", "@", " ", "\n", '"', "'", "\\", "/", SECRET, MASK, pem(1)],
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12, size: "max" });

  await fc.assert(
    fc.property(fc.oneof(text, fc.string({ unit: "binary" })), (original) => {
      const masked = maskSecrets(original);
      assert.equal(maskSecrets(masked), masked);
    }),
    seeded(5000),
  );
});
