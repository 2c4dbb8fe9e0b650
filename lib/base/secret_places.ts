/** The places in commands, files and errors where a secret stands, and the marks of its issuers. */

const raw = String.raw;

/** How the name of a variable, field or flag ends if it holds a secret. */
const NAME = "(?:secrets?|token|passw(?:or)?ds?|passphrase|credentials?|" +
  "(?:api|access|private|secret|signing|encryption|master|license|account)key|" +
  "(?:store|key|db|pg|ssh|admin|root|user|smtp|require)pass|" +
  "(?<!sort|primary|foreign|cache|partition|public)[_-]key|[_-](?:pass|pwd?|pat|auth|dsn))";
/** In escaped, double or single quotes, or up to the end of a shell word. */
const VALUE = raw`(?:\\"[^"\n]*\\"|"(?! )(?:\\.|[^"\\\n]){0,4000}"|'(?! )[^'\n]*'|` +
  raw`["']?(?:\\[^\s"']|[^\s"'\\\x60;&|<>()])[^\s"'\x60;&|<>()]*(?<!\\))`;
/** What lies between a program and one of its flags. */
const ARGUMENTS = raw`\b[^\n|;&]{0,200}?`;
const ISSUER = raw`sk-(?=[\w-]{0,60}[A-Z\d])|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|` +
  raw`glpat-|xox[a-z]-|xapp-|npm_(?=[A-Za-z0-9]{30})|pypi-(?=Ag)|hf_(?=[A-Za-z]{30})|AIza|` +
  raw`ya29\.|SG\.|dop_v1_|shp(?:at|ss)_|sbp_|lin_api_|gsk_|hvs\.|dckr_pat_|AGE-SECRET-KEY-`;

/** Secrets of one kind. */
export interface SecretKind {
  /**
   * What must occur, in any case, for the patterns to be worth trying. Most text has no clue. These
   * are expressions between bars, and each begins with three plain characters.
   */
  clue: string;
  /** The first group of each, which may be empty, stays. The rest of the match is the secret. */
  patterns: string[];
  caseSensitive?: true;
}

// Every repetition before a possible mismatch is bounded, so that masking takes linear time.
export const SECRET_KINDS: readonly SecretKind[] = [
  {
    clue: "-----begin |-----end ",
    patterns: [
      raw`()-----BEGIN [A-Z0-9 ]{1,40}-----(?:(?!-----)[^]){20,20000}-?-----END [A-Z0-9 ]{1,40}-----`,
      // What is left of a block that was cut: its full lines, and its last.
      raw`()(?<![A-Z0-9+/])[A-Z0-9+/]{40,}={0,2}`,
      raw`()^[A-Z0-9+/]{4,40}={0,2}(?=\n-----END )`,
    ],
  },
  {
    clue: "://",
    patterns: [
      // A password with an @ and then a slash in it. What lies between those is no domain or port.
      raw`(://[^\s/:@]{0,200}:)[^\s/"'@]{0,200}@[^\s/"'.:@]{0,100}/[^\s"'@]{1,200}(?<!/)(?=@)`,
      // Any other password. One with a slash in it must not be a port and a path.
      raw`(://[^\s/:@]{0,200}:)(?:[^\s/"']{1,500}|(?!\d+/)[^\s"'@]{1,200}(?:@[^\s/"']{0,200})?)(?=@)`,
      // A token in the place of the user.
      raw`(://)[\w-]{20,500}(?=@|:[^\s/@]{0,200}@)`,
      raw`(hooks\.slack\.com/services/|/api/webhooks/|[?&](?:key|auth|sig|[\w-]{0,10}signature)=)[\w/%+=.-]{8,}`,
    ],
  },
  {
    clue: "authorization|cookie|bearer ",
    patterns: [
      raw`((?:authorization|cookie)\\?["']?: ?\\?["']?(?:(?:bearer|basic|token) )?)[^\s"'\\][^\n"'\\]*`,
      raw`(\bbearer )(?=[\w.~+/-]{0,200}\d|[\w.~+/-]{20})[\w.~+/=-]{8,}`,
      raw`(--cookie[ =])${VALUE}`,
    ],
  },
  {
    clue:
      raw`secret|token|credential|key\b|key_|pass[wc]|passph|pass\b|pass_|pwd|_pw\b|-pw\b|pw=|"pw"|_pat\b|-pat\b|auth\b|dsn`,
    patterns: [
      // API_TOKEN=x, --token=x, token = "x"
      raw`(${NAME}(?:[_-](?:id|base|value|\d{1,4}))?(?:=|[ \t]{1,40}:?=[ \t]{1,40}|[ \t]{1,40}=(?=["'])))(?![=>])${VALUE}`,
      // PASS=x, Pwd=x; but not a count of tests that pass, or a working directory.
      raw`(\b(?:pass|pwd?)=)(?!["']?(?:[=>/~.]|[a-z]:\\|\d{1,3}\b))${VALUE}`,
      // <password>x</password>
      raw`(<[\w:.-]{0,40}${NAME}>(?:<!\[CDATA\[)?)[^<\n\]]{1,500}(?=\]\]>|</)`,
      // password: 'x' in an object.
      raw`((?:passw(?:or)?d|passphrase|secret|api_?key|\bpass|\bpwd) ?(?::|=>) ?)(?=["'][^\s,)])${VALUE}`,
      // "token": "x"
      raw`((?:${NAME}|["'](?:pass|pwd?|auth))\\?["'] ?(?::|=>) ?)(?=\\?["'])${VALUE}`,
      // After a bare colon or "is", only what is no ordinary word: not "Unexpected token: import".
      // In prose, the shell's marks are a part of the word.
      raw`(${NAME}(?:: | is ))(?=\S{0,40}\d)\w{1,100}[&|;<>(][^\s"'\x60]{0,100}[\w!#]`,
      raw`(${NAME}(?:: ?| is ))(?=\S{6})(?=\S{0,40}\d|\S{16})${VALUE}`,
      // A line of YAML or of an INI file.
      raw`(^[ \t-]{0,20}[\w.-]{0,40}(?:passw(?:or)?d|passphrase|secret|[_-]token|api_?key): )(?:"[^"\n]*"|'[^'\n]*'|[^\s"']+$)`,
      // { user: app, password: x }
      raw`([{,] ?passw(?:or)?d: )(?!string\b|password\b)[a-z-]{6,200}(?= ?[,}])`,
      // --token x
      raw`(\s-(?!-no-|-with-)[\w-]{0,40}${NAME} )(?!-)${VALUE}`,
      // npm config set _authToken x
      raw`(\b(?:config|configure|secrets?|env) (?:set|add) [\w./:@-]{0,80}${NAME} (?:--body |-b )?)(?!-)${VALUE}`,
      // echo x | docker login --password-stdin
      raw`(\becho (?:-n )?)(?=[^\n|]{1,500}\| ?${ARGUMENTS} --(?:password-stdin|with-token))${VALUE}`,
      // SQL, redis.conf and .netrc
      raw`(\bpassword (?=')|\b(?:requirepass|masterauth) |\blogin \S{1,100} password )${VALUE}`,
    ],
  },
  {
    // In capitals, PASS is a test's result.
    clue: "pass: |pwd: |token: |psk|key-data: ",
    patterns: [
      raw`(^[ \t]{1,20}(?:pass|pwd|token): )(?![/~.])(?=[^\s,]{0,40}[A-Za-z])[^\s"',;]{6,}$`,
      raw`(\bpsk[= ]|-key-data: )${VALUE}`,
    ],
    caseSensitive: true,
  },
  {
    clue: raw`value["'=:]|define\(|setenv\(|putenv\(|setproperty\(`,
    patterns: [
      // A name and its value side by side: key="Password" value="x", or define('DB_PASSWORD', 'x').
      raw`(${NAME}["']?,?\s{1,40}["']?value["']?[=:] ?|\b(?:define|setenv|putenv|setProperty)\( ?["'][\w.]{0,40}${NAME}["'], ?(?=["']))${VALUE}`,
    ],
  },
  {
    clue: "tokens?[_:]|secrets?[_:]|keys?[_:]|passwords?[_:]|pass:",
    patterns: [
      // -H 'X-Api-Key: x'
      raw`(\s(?:-H ?|--header[ =])["'][\w-]{0,40}${NAME}: )[^\s"'\\]+`,
      // API_KEY_PROD=x. Such a name may as well be of a limit or a file, so x must look random.
      raw`((?:token|secret|password|api_key)s?_\w{1,30}=)(?=["']?(?![a-z]+:)(?=[\w+-]{0,60}[a-z])(?=[\w+-]{0,60}\d)[\w+-]{8})${VALUE}`,
      // openssl -passin pass:x
      raw`(\s-pass\w{0,4} pass:)${VALUE}`,
    ],
  },
  {
    clue: "curl |mysql|mariadb|mongo|sshpass| login |redis-cli|identified by|" +
      "sqlcmd|bcp |zip |mosquitto_|ldap|7z |7za |7zz |rar |sqlplus|smbclient|htpasswd|ipmitool|freerdp",
    patterns: [
      raw`(\bcurl\b[^\n|;&]{0,500}?\s(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)[^\s"']+`,
      raw`(\b(?:mysql\w{0,10}|mariadb)${ARGUMENTS} -p|\bredis-cli${ARGUMENTS} -a )${VALUE}`,
      raw`(\b(?:sshpass|mongo(?:sh|dump)?|(?:docker|podman|registry|az|oc|cf) login)${ARGUMENTS} -p ?)${VALUE}`,
      raw`(\b(?:sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool)${ARGUMENTS} -P ?|freerdp${ARGUMENTS} /p:)${VALUE}`,
      raw`(\bldap[a-z]{1,10}${ARGUMENTS} -w |\b(?:7z[az]?|rar|unrar) [a-z]${ARGUMENTS} -p)${VALUE}`,
      raw`(\bsqlplus (?:-\w{1,10} ){0,4}\w{1,100}/|\bsmbclient${ARGUMENTS} -U ?[^\s%]{1,100}%)[^\s@"']+`,
      raw`(\bhtpasswd -[A-Za-z]{0,5}b[A-Za-z]{0,5} (?:\S{1,200} ){1,2})${VALUE}`,
      raw`((?:IDENTIFIED BY|identified by) )(?=')${VALUE}`,
    ],
    caseSensitive: true,
  },
  // Programs that take a secret by its position, or on their standard input.
  {
    clue:
      "sudo -|passwd|secrets? set|secrets? put|secrets? create|secretsmanager|create secret|ssm put|" +
      "vault |securestring|ssh-keygen|openssl |-password |net user|redis-cli|lftp |" +
      "http -|https -|xh -|auth ?[=(]|login[(]|@tcp|authtoken|env add|rabbitmqctl|nmcli",
    patterns: [
      raw`(\b(?:echo|printf) (?:-[ne] |["']%s(?:\\n)?["'] )?)(?=[^\n|;&]{1,500}\| ?(?:sudo (?:-\w )?-k?S|(?:sudo )?(?:ch)?passwd\b|${ARGUMENTS} (?:secrets? (?:set|put|create)|env add)\b))${VALUE}`,
      raw`(\b(?:sudo -k?S|chpasswd|secrets? (?:set|put))${ARGUMENTS}<<< ?)${VALUE}`,
      raw`(\b(?:secrets?(?:manager)?|ssm) (?:set|put|create|update)${ARGUMENTS} (?:(?:--body|--value|--secret-string)[ =]|-b ?))${VALUE}`,
      raw`((?: |--from-literal=)\w[\w.-]{0,80}=)(?<=\b(?:secrets? (?:set|create)|create secret|vault (?:kv put|write))${ARGUMENTS})${VALUE}`,
      raw`(\b(?:vault login|ConvertTo-SecureString(?: -String)?|add-authtoken|net user \S{1,100}) )(?![-/*])${VALUE}`,
      raw`(\bssh-keygen${ARGUMENTS} -[NP] |\bopenssl (?:enc|aes)${ARGUMENTS} -[kK] |-password${ARGUMENTS} -w )(?!-)${VALUE}`,
      raw`(\brabbitmqctl (?:add_user|change_password) \S{1,100} |\bnmcli${ARGUMENTS} password )${VALUE}`,
      raw`(\bredis-cli${ARGUMENTS} (?:AUTH|auth) (?:\w{1,100} (?=\w))?)${VALUE}`,
      raw`(\blftp${ARGUMENTS} -u ?[^\s,]{1,100},|\b(?:https?|xh)(?= )${ARGUMENTS} -a [^\s:]{1,100}:)[^\s"']+`,
      raw`((?:\bauth ?= ?|Auth|\.login)\(["'][^"'\n]{0,100}["'], ?)(?=["'])${VALUE}`,
      raw`(\w:)[^\s:"']{1,200}(?=@tcp\()`,
    ],
    caseSensitive: true,
  },
  // Tokens whose issuers mark them.
  {
    clue:
      raw`akia|asia|eyj|sk-|k_live_|k_test_|whsec_|ghp_|gho_|ghu_|ghs_|ghr_|_pat_|glpat-|xox|xapp-|npm_|pypi-|hf_|` +
      raw`aiza|ya29|sg.\b|dop_v1|shpat_|shpss_|sbp_|lin_api|gsk_|hvs\.|age-secret`,
    patterns: [
      raw`()(?<![A-Za-z0-9])(?:${ISSUER})[\w.-]{16,}`,
      raw`()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
      raw`()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
    ],
    caseSensitive: true,
  },
];

/** Cookies as a browser or one of its extensions copies them. Any value may be a session. */
export const COOKIE_KINDS: readonly SecretKind[] = [
  {
    clue: raw`domain\\?["':]|expires\\?["':]|expirationdate|httponly|samesite|cookie`,
    patterns: [raw`(\bvalue\\?["']?: {0,4})(?=\\?["'])${VALUE}`],
  },
  {
    clue: raw`true\s|false\s|session\t|${"\t/\t"}`,
    patterns: [
      // cookies.txt, and the table in a browser's developer tools.
      raw`(\b(?:TRUE|FALSE)\s{1,8}/\S{0,200}\s{1,8}(?:TRUE|FALSE)\s{1,8}\d{1,20}\s{1,8}\S{1,200}[ \t]{1,8})\S+`,
      raw`(^[\w.-]{1,200}\t)[^\t\n]+(?=\t[\w.-]{1,200}\t/)`,
    ],
  },
  {
    clue: "cookie|sess|sid=| -b ",
    patterns: [
      raw`((?:; ?|cookies?:? |-b )["']?[\w.-]{1,100}=|(?:sess(?:ion)?_?(?:id)?|\bsid)=)[^\s;"']+`,
      raw`(\b[\w.-]{1,100}=)[^\s;"'=]{1,4000}={0,2}(?=; [\w.-]{1,100}=)`,
    ],
  },
];
