// Not STOA_ or AGORA_, which are the prefixes of the server's own settings.
const VARIABLE = 'MCP_AGORA_TOKEN';

/** What common MCP clients take. Each names the variable, so a configuration can be shared or committed. */
export function clientConfigs(origin: string, tokenFile: string): string {
  const url = `${origin}/mcp`;
  const json = (list: string, reference: string, where: object = { type: 'http', url }): string =>
    JSON.stringify({
      [list]: { agora: { ...where, headers: { Authorization: `Bearer \${${reference}}` } } },
    });
  return `Set this where your MCP client starts:
  export ${VARIABLE}="$(cat '${tokenFile.replaceAll("'", "'\\''")}')"

Claude Code, in .mcp.json:
  ${json('mcpServers', VARIABLE)}

Cursor, in .cursor/mcp.json:
  ${json('mcpServers', `env:${VARIABLE}`)}

VS Code, in .vscode/mcp.json:
  ${json('servers', `env:${VARIABLE}`)}

Gemini CLI, in .gemini/settings.json:
  ${json('mcpServers', VARIABLE, { httpUrl: url })}

Codex, in ~/.codex/config.toml:
  [mcp_servers.agora]
  url = "${url}"
  bearer_token_env_var = "${VARIABLE}"
  # Without this, "codex exec" cancels every write, since nobody is there to approve it.
  default_tools_approval_mode = "approve"

An agent without MCP can read ${origin}/skill.md.`;
}
