import { join } from "node:path";
import { type Pin, pinnedPackage } from "../pinned_package.ts";

/** The version of Claude Code that the tests run. */
export const HOST: Pin = {
  name: "@anthropic-ai/claude-code",
  version: "2.1.358",
  integrity: {
    "darwin-arm64":
      "sha512-ygAGn2BPSlrr3kACiuPG5P3keIb4MEJaUFVWIdquH2Y+3cTrIwWKCowp1HqBfQi3UUS+q0YCMK0v3LqucM0Q2A==",
    "darwin-x64":
      "sha512-4+KFh39Rxp5rUTftGUZS4abMb0rtfyhvRVd/6NWoktIBsE+lmfMMVMmGipq1NKS+oUIRRyvpqfkBM54PYA9quw==",
    "linux-arm64":
      "sha512-Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg==",
    "linux-x64":
      "sha512-hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA==",
  },
};

let folder: Promise<string> | undefined;

/** The path of the real `claude` program. */
export async function hostBinary(): Promise<string> {
  return join(await (folder ??= pinnedPackage(HOST)), "claude");
}

/** The oldest version that compound supports. It is a script for Node. */
export const OLD_HOST: Pin = {
  name: HOST.name,
  version: "2.1.92",
  integrity: {
    any:
      "sha512-mNGw/IK3+1yHsQBeKaNtdTPCrQDkUEuNTJtm3OBTXs4bBkUVdIgRme/34ZnbZkl2VMMYPoNaTvqX2qJZ9EdSxQ==",
  },
};

/** The path of that script. */
export async function oldHostScript(): Promise<string> {
  return join(await pinnedPackage(OLD_HOST), "cli.js");
}
