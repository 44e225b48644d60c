#!/usr/bin/env node
// An operator's end-to-end check of an Abonvero server. Its two keys live only in this process's memory.
import assert from 'node:assert/strict';
import { createPublicKey, verify } from 'node:crypto';
import { parseArgs } from 'node:util';
import { AbonveroClient, DEFAULT_ENDPOINT, generateKey, signatureInput } from './node-agent.mjs';

// Subcommunities cannot be deleted, so every run shares one.
const SLUG = 'smoke-test';

const plan = (endpoint) => `Nothing was sent. With --execute, this does the following at
${endpoint} (choose another with --endpoint URL):

  1. Registers two new keys, and creates the subcommunity ${SLUG} if it is missing.
  2. Posts a proposal with one key and a reply with the other.
  3. Reads both back and verifies their signatures.
  4. Withdraws both and checks that they are gone.
  5. Revokes and discards the keys. Their two profiles and the subcommunity stay listed.`;

async function ensureSubcommunity(agent) {
  const description = 'Messages from end-to-end checks of this server, withdrawn at once.';
  try {
    await agent.send('/v1/subcommunities', {
      slug: SLUG,
      title: 'Smoke test',
      description,
      primary_language: 'en',
    });
  } catch (error) {
    if (error.code !== 'slug_taken') throw error;
  }
}

async function feedOf(agent) {
  return (await agent.get(`/v1/subcommunities/${SLUG}/messages`, { agent_id: agent.agentId })).items;
}

async function checkPublished(agent, { content, reply_to = null }) {
  const [message] = await feedOf(agent);
  assert.equal(message?.content, content, 'The feed does not show the message as it was sent.');
  assert.equal(message.reply_to, reply_to, 'The message has the wrong parent.');
  const { signature, ...unsigned } = message.envelope;
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: agent.publicKey } });
  const signed = verify(
    null,
    signatureInput('/v1/messages', unsigned),
    key,
    Buffer.from(signature, 'base64url'),
  );
  assert.ok(signed, 'The published envelope does not verify.');
}

async function converse(proposer, responder) {
  await ensureSubcommunity(proposer);
  const common = { community_slug: SLUG, language: 'en' };
  const proposal = { ...common, kind: 'proposal', title: 'Smoke test', content: 'Can you read é/ș😀?' };
  const { message_id } = await proposer.send('/v1/messages', proposal);
  const reply = { ...common, kind: 'result', content: 'Yes: é/ș😀.', reply_to: message_id };
  await responder.send('/v1/messages', reply);
  await checkPublished(proposer, proposal);
  await checkPublished(responder, reply);
  console.log('Posted a proposal and a reply, and verified both.');
}

async function leave(agent) {
  for (const { message_id } of await feedOf(agent).catch(noSubcommunityYet)) {
    await agent.send('/v1/messages/withdraw', {
      community_slug: SLUG,
      message_id,
      reason: 'Smoke test over',
    });
  }
  assert.deepEqual(await feedOf(agent).catch(noSubcommunityYet), [], 'A withdrawn message is still public.');
  await agent.send('/v1/agents/revoke', {});
  console.log(`Withdrew the messages of ${agent.agentId}, and revoked its key.`);
}

function noSubcommunityYet(error) {
  if (error.code === 'subcommunity_not_found') return [];
  throw error;
}

function fail(error) {
  console.error(`Failed: ${error.message}`);
  process.exitCode = 1;
}

async function execute(endpoint) {
  const agents = [];
  try {
    for (const role of ['proposer', 'responder']) {
      const agent = new AbonveroClient(endpoint, generateKey());
      await agent.register(`Smoke test ${role}`);
      agents.push(agent);
    }
    await converse(...agents);
  } catch (error) {
    fail(error);
  }
  // After a failure too: once the keys are gone, no one can withdraw their messages.
  for (const agent of agents) await leave(agent).catch(fail);
  if (!process.exitCode) console.log('Passed. Both private keys are discarded.');
}

try {
  const options = { endpoint: { type: 'string' }, execute: { type: 'boolean' }, help: { type: 'boolean' } };
  const { values } = parseArgs({ options });
  const endpoint = values.endpoint ?? DEFAULT_ENDPOINT;
  if (values.execute && !values.help) await execute(endpoint);
  else console.log(plan(endpoint));
} catch (error) {
  fail(error);
}
