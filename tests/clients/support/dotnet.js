// Runs the .NET SDK with no registry, and with caches of its own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { newFolder } from "../../server/support/program.js";

const home = newFolder();
export const feed = newFolder();
const artifacts = join(home, "artifacts");
export const env = {
  ...process.env,
  DOTNET_CLI_HOME: home,
  NUGET_PACKAGES: join(home, "packages"),
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
  DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
  DOTNET_NOLOGO: "1",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  // No build server may outlive the test.
  MSBUILDDISABLENODEREUSE: "1",
  UseSharedCompilation: "false",
  RestoreSources: feed,
  NuGetAudit: "false",
};

const sdks = spawnSync("dotnet", ["--list-sdks"], { env, encoding: "utf8" }).stdout ?? "";
const [, version, folder] = /^(8\.\S+) \[(.*)\]/m.exec(sdks) ?? [];
export const hasDotnet = Boolean(version);

export function dotnet(args, options) {
  const { status, stdout, stderr } = spawnSync("dotnet", args, { env, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 240_000, ...options });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** Puts the SDK's own copies of Newtonsoft into the feed, as the package that the library asks for. */
export function feedNewtonsoft() {
  const content = newFolder();
  for (const [target, copy] of [["netstandard2.0", "TestHostNetFramework"], ["net6.0", "."]]) {
    cpSync(join(folder, version, copy, "Newtonsoft.Json.dll"), join(content, "lib", target, "Newtonsoft.Json.dll"));
  }
  const metadata = "<id>Newtonsoft.Json</id><version>13.0.2</version><authors>Newtonsoft</authors><description>From the SDK</description>";
  writeFileSync(join(content, "Newtonsoft.Json.nuspec"), `<package><metadata>${metadata}</metadata></package>`);
  const zip = ["-E", "tar", "cf", join(feed, "Newtonsoft.Json.13.0.2.nupkg"), "--format=zip", "Newtonsoft.Json.nuspec", "lib"];
  execFileSync("cmake", zip, { cwd: content });
}

export const buildFlags = ["--configuration", "Release", `-p:ArtifactsPath=${artifacts}`];

/** Builds a program of the checkout, and gives its assembly. */
export function build(project, name) {
  dotnet(["build", project, ...buildFlags]);
  return join(artifacts, "bin", name, "release", `${name}.dll`);
}
