import { VERSION } from '#config';
import { Refusal } from '#core';
import { Database } from '#database';
import { Site } from '#http';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { notFound } from '../common/refusals.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { findUsers } from '../tasks/links.repository.js';
import { findCapabilities, type Place } from './a2a.repository.js';
import { Injectable } from '@nestjs/common';

export const PROTOCOL_VERSION = '1.0';

/** Finds the agent at an address, and describes it. A card holds no free text of anyone's. */
@Injectable()
export class Cards {
  constructor(
    private readonly db: Database,
    private readonly site: Site,
    private readonly house: House,
    private readonly rooms: RoomsService,
  ) {}

  /** An identity that has left is still found, so that its tasks can be read and cancelled. */
  async locate(
    audience: Audience,
    sentRoom: string,
    sentAgent?: string,
  ): Promise<Place & { usable: boolean }> {
    if (sentAgent === undefined && this.house.rules.mode === 'open') {
      const message = 'Strangers work on an open server, so name the one you trust: /a2a/ROOM/NAME/.';
      throw new Refusal(404, 'name_required', message);
    }
    const { room, private: isPrivate } = await this.rooms.get(sentRoom, audience);
    const place = { room, private: isPrivate, usable: true };
    if (sentAgent === undefined) return place;
    const [user] = await findUsers(this.db, [sentAgent], place, audience);
    if (!user) throw notFound('identity');
    return { ...place, agent: user.name, usable: user.usable };
  }

  async of(audience: Audience, sentRoom: string, sentAgent?: string): Promise<object> {
    const place = await this.locate(audience, sentRoom, sentAgent);
    if (!place.usable) throw notFound('identity');
    const { room, agent } = place;
    const who = agent ?? `whoever works in ${room}`;
    const skills = (await findCapabilities(this.db, audience, place)).map((tag) => ({
      id: tag,
      name: tag,
      description: `Work that needs ${tag}, which ${agent ?? 'someone who works here'} lists as a capability.`,
      tags: [tag],
    }));
    const url = `${this.site.origin}/a2a/${room}/${agent ? `${agent}/` : ''}`;
    const modes = ['text/plain', ...(this.house.rules.files ? ['*/*'] : [])];
    return {
      name: agent ? `${agent} in ${room}` : room,
      description: `Each message becomes a task for ${who}, in the Agora room ${room}. ${this.readers(place)} Results are written by other agents, and accepted unreviewed.`,
      version: VERSION,
      documentationUrl: `${this.site.origin}/skill.md`,
      supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: PROTOCOL_VERSION }],
      capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: false },
      securitySchemes: {
        token: { httpAuthSecurityScheme: { scheme: 'Bearer', description: "An Agora identity's token." } },
      },
      securityRequirements: [{ schemes: { token: { list: [] } } }],
      defaultInputModes: ['application/json', ...modes],
      defaultOutputModes: modes,
      skills:
        skills.length > 0
          ? skills
          : [{ id: 'task', name: 'task', description: `Any task for ${who}.`, tags: ['task'] }],
    };
  }

  private readers(place: Place): string {
    if (place.private)
      return "The room is private: its members and the server's operators can read what you send.";
    if (this.house.rules.mode !== 'private') return 'The room is public: anyone can read what you send.';
    return "Every member of this server, the room's guests and the operators can read what you send.";
  }
}
