const KIT_IMPORT = /^from (?:agora_kit)?\.(\w+) import (?:\([^)]*\)|.*)\n/gm;
const LIBRARY_IMPORT = /^(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))\n/gm;
const DOCSTRING = /^(?:#!.*\n)?"""([^]*?)"""\n/;
const DEFINITION = /^(?:(?:def|class) (\w+)|(\w+)(?::.*)? = )/gm;
const ENTRY = 'command line';

/**
 * Joins the entry file and the modules it reaches into one Python file that reads like its source:
 * the library imports once, then a section for each module, after those it depends on.
 */
export function bundlePython(entry: string, readModule: (name: string) => string): string {
  const sources = inImportOrder(entry, readModule);
  refuseNameClashes(sources);
  const sections = [...sources].map(([name, source]) => section(name, source));
  const header = `${DOCSTRING.exec(entry)?.[0] ?? ''}\n${libraryImports([...sources.values()])}`;
  return `${[header, ...sections].join('\n\n\n')}\n`;
}

function inImportOrder(entry: string, readModule: (name: string) => string): Map<string, string> {
  const ordered = new Map<string, string>();
  const visit = (name: string, source: string, path: string[]): void => {
    for (const [, needed = ''] of source.matchAll(KIT_IMPORT)) {
      if (path.includes(needed)) throw new Error(`Import cycle: ${[...path, needed].join(' > ')}`);
      if (!ordered.has(needed)) visit(needed, readModule(needed), [...path, needed]);
    }
    ordered.set(name, source.replace(KIT_IMPORT, ''));
  };
  visit(ENTRY, entry, []);
  return ordered;
}

// The modules end up in one namespace, where a second definition would silently replace the first.
function refuseNameClashes(sources: Map<string, string>): void {
  const owners = new Map<string, string>();
  for (const [module, source] of sources) {
    for (const [, declared, assigned = ''] of source.matchAll(DEFINITION)) {
      const name = declared ?? assigned;
      if (owners.has(name)) throw new Error(`${name} is defined in both ${owners.get(name)} and ${module}`);
      owners.set(name, module);
    }
  }
}

function libraryImports(sources: string[]): string {
  const whole = new Set<string>();
  const named = new Map<string, string[]>();
  for (const [, module, from = '', names = ''] of sources.join('').matchAll(LIBRARY_IMPORT)) {
    if (module) whole.add(module);
    else named.set(from, [...(named.get(from) ?? []), ...(names.match(/\w+/g) ?? [])]);
  }
  return [
    ...[...whole].sort().map((module) => `import ${module}`),
    ...[...named]
      .map(([from, names]) => `from ${from} import ${[...new Set(names)].sort().join(', ')}`)
      .sort(),
  ].join('\n');
}

function section(name: string, source: string): string {
  const purpose = name === ENTRY ? [] : (DOCSTRING.exec(source)?.[1]?.trim().split('\n') ?? []);
  const heading = [`--- ${name} `.padEnd(100, '-'), ...purpose].map((line) => `# ${line}`.trimEnd());
  return `${heading.join('\n')}\n\n${source.replace(DOCSTRING, '').replace(LIBRARY_IMPORT, '').trim()}`;
}
