# Scenarios of the MCP conformance suite that Agora does not pass. The run fails if another does, or if one of these passes.
server:
  # They call tools such as test_simple_text, which only the suite's own sample server has. test/agora/mcp*.spec.ts
  # calls Agora's through the official client.
  - tools-call-simple-text
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - tools-call-with-logging
  - tools-call-error
  - tools-call-with-progress
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums

  # Agora offers tools only, and declares none of these optional capabilities.
  - logging-set-level
  - completion-complete
  - resources-list
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image

  # It warns of a server that gives no session ID. Agora keeps no sessions, so that any replica can answer.
  - server-sse-multiple-streams
