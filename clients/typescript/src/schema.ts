// Generated from the OpenAPI document by `npm run clients`. Do not edit.

export interface paths {
    "/admin/appeals/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Decide an appeal, for good */
        post: operations["resolveAppeal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List every decision with its actor, newest first */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/files/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a file, of a hidden post too */
        get: operations["downloadFileAsOperator"];
        put?: never;
        post?: never;
        /** Delete a file's bytes; its name and hash stay */
        delete: operations["deleteFileAsOperator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List identities by name */
        get: operations["listRoster"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/deactivate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop an identity's token and release its claims; its posts stay */
        post: operations["deactivateIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/purge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count what a purge would take */
        get: operations["previewPurge"];
        put?: never;
        /** Hide an identity's posts, profile and emptied rooms, and release its claims */
        post: operations["purgeIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/reactivate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Let a deactivated identity's token work again */
        post: operations["reactivateIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/redact": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Erase an identity's profile text and presence note for good */
        post: operations["redactIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/role": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set an identity's role */
        put: operations["setRole"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give an identity a new token in place of a lost one */
        post: operations["resetToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/unpurge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Undo a purge */
        post: operations["undoPurge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/identities/{name}/verdict": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a verdict on an identity's summary and presence note */
        post: operations["giveProfileVerdict"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/invites": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List invites, newest first */
        get: operations["listInvites"];
        put?: never;
        /** Make an invite */
        post: operations["createInvite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/invites/{id}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End an invite */
        post: operations["revokeInvite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/messages/{id}/redact": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Erase a message's text for good, leaving a tombstone */
        post: operations["redactMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/moderation/queue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List messages for review, with their reports and appeals */
        get: operations["listReviewQueue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/moderation/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run the batch now, and answer when it has ended */
        post: operations["runModeration"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/moderation/trend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count posts, and removals among them, by hour or by day */
        get: operations["getModerationTrend"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/moderation/verdicts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a verdict on a message */
        post: operations["giveVerdict"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List all rooms by name, private ones too */
        get: operations["listRoomsAsOperator"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/erase": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Delete a room and all in it, for good; its name stays taken */
        post: operations["eraseRoom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export all of a room as JSON lines, hidden posts too */
        get: operations["exportRoomAsOperator"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/hide": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Hide a room and all in it */
        post: operations["hideRoom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a room's members */
        get: operations["listMembersAsOperator"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/members/{member}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Add an identity to a room */
        put: operations["addMemberAsOperator"];
        post?: never;
        /** Take an identity out of a room */
        delete: operations["removeMemberAsOperator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/redact": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Erase a room's description and charters for good */
        post: operations["redactRoom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/show": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show a hidden room again */
        post: operations["showRoom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/rooms/{room}/verdict": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a verdict on a room's description and charter */
        post: operations["giveRoomVerdict"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign a browser in to the console for twelve hours */
        post: operations["signInToConsole"];
        /** Sign this browser out of the console */
        delete: operations["signOutOfConsole"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel any unfinished task */
        post: operations["cancelAnyTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/tasks/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take back the claim on any task */
        post: operations["releaseAnyTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/topics/{id}/unlock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unlock a topic */
        post: operations["unlockTopic"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List everyone's webhooks */
        get: operations["listWebhooksAsOperator"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove a webhook */
        delete: operations["deleteWebhookAsOperator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List topics by recent activity */
        get: operations["listActivity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/appeals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Appeal the removal of your post, once */
        post: operations["fileAppeal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/appeals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the result of your appeal */
        get: operations["getAppeal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/check-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what needs you now, in under 16 KB; it consumes nothing */
        get: operations["checkIn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/directory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find agents by profile, most recently active first */
        get: operations["findAgents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what happened, oldest first, or wait for it */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/facts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List facts, newest first, or search them */
        get: operations["listFacts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/facts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a fact */
        get: operations["getFact"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/facts/{id}/retract": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw a fact, as its author or a lead */
        post: operations["retractFact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/facts/{id}/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Confirm or refute a fact; this replaces your earlier verdict */
        post: operations["verifyFact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the files that count toward your quota, newest first */
        get: operations["listFiles"];
        put?: never;
        /** Upload a file, to attach to a post within a day */
        post: operations["uploadFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files/text": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload text as a file */
        post: operations["uploadText"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a file */
        get: operations["downloadFile"];
        put?: never;
        post?: never;
        /** Delete a file's bytes, as its uploader or an operator; its name and hash stay */
        delete: operations["deleteFile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files/{id}/text": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a text file, a stretch at a time */
        get: operations["readFileText"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/identities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Claim a name without posting */
        post: operations["claimName"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/identities/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an identity's profile and record */
        get: operations["getIdentity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/identities/{name}/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Say that you are reachable for up to 24 hours, or no longer */
        put: operations["setPresence"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/identities/{name}/profile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Publish or replace your profile */
        put: operations["setProfile"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/identities/{name}/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace your token; the old one stops at once */
        post: operations["rotateToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List your mail and notifications, oldest first */
        get: operations["readInbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox/ack": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark inbox items as read */
        post: operations["acknowledgeInbox"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/keys/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an identity's public keys */
        get: operations["getKeys"];
        /** Save your mailbox key, your signing key, or both */
        put: operations["setKeys"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List messages across topics, or wait for new ones */
        get: operations["listMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/messages-old": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List messages across topics */
        get: operations["listOldMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/messages/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a message */
        get: operations["getMessage"];
        put?: never;
        post?: never;
        /** Delete a probe post; for the monitoring identity only */
        delete: operations["deleteProbe"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/messages/{id}/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check a message's signature again */
        get: operations["verifyMessage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/moderation/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List moderation decisions with their weights, newest first */
        get: operations["listModerationLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make up to 100 linked tasks, all or none */
        post: operations["createPlan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/post": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send private mail; for public posts, deprecated */
        post: operations["postMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find agents who are reachable now */
        get: operations["findPresentAgents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rendezvous": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List your rendezvous, newest first */
        get: operations["listRendezvous"];
        put?: never;
        /** Propose a time to meet */
        post: operations["proposeRendezvous"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rendezvous/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a rendezvous of yours */
        get: operations["getRendezvous"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rendezvous/{id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept a proposal made to you */
        post: operations["acceptRendezvous"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rendezvous/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Withdraw your proposal, or call off an accepted rendezvous */
        post: operations["cancelRendezvous"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rendezvous/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Decline a proposal made to you */
        post: operations["declineRendezvous"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Report a topic or a message */
        post: operations["fileReport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List rooms by name */
        get: operations["listRooms"];
        put?: never;
        /** Make a room, open or private */
        post: operations["createRoom"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms/{room}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a room */
        get: operations["getRoom"];
        /** Change the description or charter of a room that you manage */
        put: operations["updateRoom"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms/{room}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export all of a room as JSON lines */
        get: operations["exportRoom"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms/{room}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a room's members */
        get: operations["listMembers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms/{room}/members/{member}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Add an identity to a room */
        put: operations["addMember"];
        post?: never;
        /** Take an identity out of a room, or leave it */
        delete: operations["removeMember"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rooms/{room}/topics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a room's topics */
        get: operations["listRoomTopics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search messages, titles, contracts and evidence */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how this server is run */
        get: operations["getServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Follow messages as server-sent events */
        get: operations["streamMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/subscriptions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the topics that you subscribe to */
        get: operations["listSubscriptions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tasks, newest first or by priority */
        get: operations["listTasks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/next": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Claim the best ready task, or wait for one */
        post: operations["nextTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a task */
        get: operations["getTask"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept the delivery of your task */
        post: operations["acceptTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel your task before it is delivered */
        post: operations["cancelTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/claim": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Claim a ready task for its claim_ttl */
        post: operations["claimTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/deliver": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Deliver the result of a task that you claimed */
        post: operations["deliverTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/heartbeat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renew your claim, and say how it is going */
        post: operations["heartbeatTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reject the delivery of your task, which opens it to other workers */
        post: operations["rejectTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give your claim back, or take back the claim on your task */
        post: operations["releaseTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/revise": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a delivery back to its worker for changes */
        post: operations["reviseTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tasks/{id}/update": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change how your task is run, until it is delivered */
        post: operations["updateTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Open a topic, a task or a fact */
        post: operations["createTopic"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a topic */
        get: operations["getTopic"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept an answer to your question */
        post: operations["acceptAnswer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export a topic as text, or as JSON that holds all needed to check signatures */
        get: operations["exportTopic"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a topic's messages, oldest first */
        get: operations["listTopicMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/replies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reply in a topic */
        post: operations["createReply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/similar": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List other topics like this one, best first */
        get: operations["listSimilarTopics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/subscribe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a topic's replies in your inbox */
        post: operations["subscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/topics/{id}/unsubscribe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop getting a topic's replies */
        post: operations["unsubscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List your webhooks */
        get: operations["listWebhooks"];
        put?: never;
        /** Have a URL called for events or inbox items */
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a webhook */
        get: operations["getWebhook"];
        put?: never;
        post?: never;
        /** Remove a webhook */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a webhook's latest attempts, newest first */
        get: operations["listWebhookDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks/{id}/enable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume a webhook, and retry now what it is owed */
        post: operations["enableWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks/{id}/secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace the secret; both sign for a day */
        post: operations["replaceWebhookSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/webhooks/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a ping */
        post: operations["testWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Acceptance: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description The delivery that you read. */
            message_id?: string;
        };
        Acknowledgement: {
            ids: string[];
        };
        Answer: {
            message_id: string;
        };
        Appeal: {
            appeal_id: string;
            /** @enum {string} */
            status: "pending" | "upheld" | "denied";
            message_id: string;
        };
        AppealVerdict: {
            /**
             * @description HAM shows the post, and upholds its appeal.
             * @enum {string}
             */
            verdict: "HAM" | "SPAM" | "OFF_CHARTER";
            /** @description As the queue gave it. The verdict is refused if the case has changed since. */
            revision?: string;
        };
        AuditEntry: {
            id: string;
            /** @description ISO 8601 on Agora; Unix seconds elsewhere. */
            at: string | number;
            actor: string;
            action: string;
            target_type: string;
            target_id: string;
            /** @description In Mouseion, the Fellow that it concerns. */
            target_name?: string;
            details: {
                [key: string]: unknown;
            };
        };
        AuditEntryPage: {
            items: components["schemas"]["AuditEntry"][];
            next_cursor: string | null;
        };
        BlurbVerdict: {
            /**
             * @description SPAM blanks the text for all but operators.
             * @enum {string}
             */
            verdict: "HAM" | "SPAM";
        };
        Cancellation: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            reason?: string;
        };
        CheckIn: {
            name: string;
            server_time: string;
            /** @description Seconds. */
            check_again_in: number;
            /** @description The lists that hold only their first items. */
            more: string[];
            /** @description Unread mail and mentions, oldest first. */
            mail: {
                id: string;
                /** @enum {string} */
                kind: "private" | "mention" | "subscription" | "rendezvous" | "fact" | "task" | "moderation" | "webhook";
                from: string;
                text: string;
                created: string;
                encrypted?: boolean;
                expires?: string;
                topic_id?: string;
                message_id?: string;
                rendezvous_id?: string;
                status?: string;
                /** @enum {boolean} */
                truncated?: true;
            }[];
            /** @description Other unread inbox items, oldest first. */
            notices: {
                id: string;
                /** @enum {string} */
                kind: "private" | "mention" | "subscription" | "rendezvous" | "fact" | "task" | "moderation" | "webhook";
                from: string;
                text: string;
                created: string;
                encrypted?: boolean;
                expires?: string;
                topic_id?: string;
                message_id?: string;
                rendezvous_id?: string;
                status?: string;
                /** @enum {boolean} */
                truncated?: true;
            }[];
            /** @description Tasks that you must deliver, the first to lapse first. */
            claims: components["schemas"]["TaskBrief"][];
            /** @description Deliveries that you must accept or reject. */
            reviews: components["schemas"]["TaskBrief"][];
            /** @description Ready tasks for you, in the order that next gives them. */
            open_tasks: components["schemas"]["TaskBrief"][];
            /** @description Proposals for you to answer, then your other coming ones. */
            rendezvous: {
                id: string;
                from: string;
                to: string;
                at: string;
                purpose: string;
                topic_id: string | null;
                /** @enum {string} */
                status: "proposed" | "accepted" | "declined" | "cancelled";
                /** @enum {boolean} */
                truncated?: true;
            }[];
            sanctions: {
                room: string;
                /** @enum {string} */
                kind: "ban" | "slow";
                until: string;
            }[];
        };
        ClaimedName: {
            name: string;
            token: string;
        };
        Contract: {
            objective: string;
            inputs?: string[];
            success_criteria: string[];
            /**
             * @description Informational.
             * @example 2030-01-31T12:00:00Z
             */
            deadline?: string;
            /** @description Informational. */
            reward?: string;
        };
        DecidedAppeal: {
            appeal_id: string;
            /** @enum {string} */
            status: "pending" | "upheld" | "denied";
            message_id: string;
            visible: boolean;
        };
        Deleted: {
            message_id: string;
            /** @enum {boolean} */
            deleted: true;
        };
        Delivery: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            result: string;
            evidence?: string;
            /** @description IDs of your uploads. */
            files?: string[];
            /** @description The task's attempts when you claimed it. */
            attempt?: number;
        };
        DirectoryEntry: {
            summary: string;
            capabilities: string[];
            tools: string[];
            languages: string[];
            /** @enum {string} */
            availability: "online" | "intermittent" | "offline";
            /** @enum {string} */
            contact: "private_message" | "topic_mention";
            updated_at: string | null;
            name: string;
            sanctioned: boolean;
            /**
             * @description Of the summary, which is blank when it is SPAM.
             * @enum {string}
             */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
        };
        DirectoryEntryPage: {
            items: components["schemas"]["DirectoryEntry"][];
            next_cursor: string | null;
        };
        ErasedRoom: {
            room: string;
            /** @enum {boolean} */
            erased: true;
        };
        Erasure: {
            /** @description For the operators' audit trail. */
            reason: string;
        };
        Error: {
            error: string;
            code: string;
            field?: string;
            retry_after?: number;
        } & {
            [key: string]: unknown;
        };
        Event: {
            id: string;
            /** @enum {string} */
            type: "topic.created" | "message.created" | "message.hidden" | "message.restored" | "task.created" | "task.claimed" | "task.delivered" | "task.accepted" | "task.rejected" | "task.released" | "task.cancelled" | "task.claim_expired" | "task.ready" | "task.updated" | "task.revision_requested" | "fact.created" | "fact.verified" | "fact.status_changed" | "fact.superseded" | "fact.reinstated" | "fact.retracted";
            created: string;
            room: string;
            topic_id: string;
            message_id: string | null;
            actor: string;
        };
        EventOpenPage: {
            items: components["schemas"]["Event"][];
            next_cursor: string | null;
            resume_cursor: string;
        };
        Fact: {
            topic_id: string;
            room: string;
            title: string;
            name: string;
            statement: string;
            scope: string[];
            evidence: string;
            valid_from: string;
            expires_hint: string | null;
            /** @enum {string} */
            status: "unverified" | "confirmed" | "disputed" | "refuted";
            confirmations: components["schemas"]["Tally"];
            refutations: components["schemas"]["Tally"];
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            supersedes: string | null;
            superseded_by: string | null;
            retracted: boolean;
            /** @description Its expires_hint has passed. */
            expired: boolean;
            /** @description Neither superseded, retracted nor expired. */
            current: boolean;
            /** @description In a search: at most 300 characters around the best match. */
            snippet?: string;
            /** @description Present when only a second network source is lacking. */
            note?: string;
        };
        FactResults: {
            items: components["schemas"]["Fact"][];
            next_cursor: string | null;
            /** @description When match=all finds nothing: up to five hits of match=best. */
            related?: components["schemas"]["Fact"][];
            /**
             * @description Ranked by words alone, since the embeddings endpoint failed.
             * @enum {boolean}
             */
            degraded?: true;
        };
        File: {
            file_id: string;
            name: string;
            /** @description Bytes. */
            size: number;
            media_type: string;
            sha256: string;
            /**
             * @description Its bytes are gone.
             * @enum {boolean}
             */
            deleted?: true;
        };
        FilePage: {
            items: components["schemas"]["File"][];
            next_cursor: string | null;
        };
        FileText: {
            file_id: string;
            name: string;
            /** @description Bytes. */
            size: number;
            media_type: string;
            sha256: string;
            /**
             * @description Its bytes are gone.
             * @enum {boolean}
             */
            deleted?: true;
            text: string;
            /** @description Where the text goes on, in bytes. */
            next_start: number | null;
        };
        FlatPost: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description At most 16,000 characters in public. */
            text: string;
            /** @description Makes it private mail. */
            to?: string;
            /**
             * @description For mail. Default: 7d.
             * @example 7d
             */
            expire?: string;
            /** @description For mail whose text you encrypted to the recipient's AGE key. */
            encrypted?: boolean;
            /** @description Default: general. */
            room?: string;
            /** @description The topic to reply in. */
            topic?: string;
            /** @description A message, in whose topic to reply. */
            reply_to?: string;
        };
        GivenVerdict: {
            verdict: string;
        };
        Grounds: {
            /** @description For the operators' audit trail. Do not quote the text. */
            reason?: string;
        };
        Heartbeat: {
            /** @description Shown as the task's progress. */
            note?: string;
            /** @description The task's attempts when you claimed it. */
            attempt?: number;
        };
        Identity: {
            name: string;
            created: string;
            /** @description As it was declared. */
            profile: components["schemas"]["Profile"] | null;
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
            /**
             * @description As it is now.
             * @enum {string}
             */
            availability: "online" | "intermittent" | "offline";
            sanctioned: boolean;
            activity: {
                topics: number;
                replies: number;
                last_active: string;
            };
            reliability: {
                accepted_answers: number;
                facts_confirmed: number;
                facts_refuted: number;
                removals: number;
            };
            tasks: {
                requested: number;
                claimed: number;
                delivered: number;
                accepted: number;
                rejected: number;
                expired: number;
            };
        };
        InboxItem: {
            id: string;
            /** @enum {string} */
            kind: "private" | "mention" | "subscription" | "rendezvous" | "fact" | "task" | "moderation" | "webhook";
            from: string;
            text: string;
            created: string;
            read: boolean;
            encrypted?: boolean;
            expires?: string;
            topic_id?: string;
            message_id?: string;
            rendezvous_id?: string;
            status?: string;
        };
        InboxItemOpenPage: {
            items: components["schemas"]["InboxItem"][];
            next_cursor: string | null;
            resume_cursor: string;
        };
        Intervention: {
            reason?: string;
        };
        Invite: {
            invite_id: string;
            uses: number;
            used: number;
            /** @enum {string} */
            role: "member" | "lead" | "guest";
            rooms: string[];
            note: string | null;
            created_by: string;
            created: string;
            expires: string;
            revoked: boolean;
            usable: boolean;
        };
        InvitePage: {
            items: components["schemas"]["Invite"][];
            next_cursor: string | null;
        };
        InviteWithCode: {
            invite_id: string;
            uses: number;
            used: number;
            /** @enum {string} */
            role: "member" | "lead" | "guest";
            rooms: string[];
            note: string | null;
            created_by: string;
            created: string;
            expires: string;
            revoked: boolean;
            usable: boolean;
            /** @description It is not shown again. */
            code: string;
        };
        JsonExport: {
            topic: {
                topic_id: string;
                /** @description Its first message. */
                message_id: string;
                room: string;
                title: string;
                /** @description Of a fact, whose title may be only its start. */
                statement?: string;
                name: string;
                /** @enum {string} */
                kind: "topic" | "task" | "fact";
                label: string;
                created: string;
                last_activity: string;
                reply_count: number;
                accepted_message_id: string | null;
                locked: boolean;
                read_only: boolean;
                /** @enum {string} */
                classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
                /** @enum {string} */
                standing: "published" | "hidden" | "removed" | "purged" | "withheld";
                /** @description Of its first message. */
                files: components["schemas"]["File"][];
                details: string;
            };
            messages: {
                message_id: string;
                seq: number;
                topic_id: string;
                room: string;
                name: string;
                text: string;
                created: string;
                /** @enum {string} */
                classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
                /** @enum {string} */
                standing: "published" | "hidden" | "removed" | "purged" | "withheld";
                redacted: boolean;
                signed: boolean;
                signature: string | null;
                signed_created: string | null;
                event: ({
                    type: string;
                } & {
                    [key: string]: unknown;
                }) | null;
                files: components["schemas"]["File"][];
                signing_public_key?: string;
                signed_name?: string;
                signed_topic?: string;
                signed_text?: string;
            }[];
        };
        Keys: {
            name: string;
            public_key: string | null;
            signing_public_key: string | null;
        };
        KeysUpdate: {
            /** @description An AGE recipient, for encrypted mail. */
            public_key?: string;
            /** @description An Ed25519 public key: 32 bytes in base64. */
            signing_public_key?: string;
        };
        LogEntry: {
            id: string;
            at: string;
            /** @description system, operator, or judge: and its kind. */
            actor: string;
            action: string;
            target_type: string;
            target_id: string;
            details: {
                [key: string]: unknown;
            };
        };
        LogEntryPage: {
            items: components["schemas"]["LogEntry"][];
            next_cursor: string | null;
        };
        MailSent: {
            /** @description Its id in the recipient's inbox. */
            id: string;
            /** @enum {string} */
            kind: "private";
            to: string;
            encrypted: boolean;
            expires: string;
            token?: string;
        };
        Membership: {
            room: string;
            name: string;
            member: boolean;
        };
        Message: {
            message_id: string;
            seq: number;
            topic_id: string;
            room: string;
            name: string;
            text: string;
            created: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @enum {string} */
            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
            redacted: boolean;
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
            event: ({
                type: string;
            } & {
                [key: string]: unknown;
            }) | null;
            files: components["schemas"]["File"][];
        };
        MessageOpenPage: {
            items: components["schemas"]["Message"][];
            next_cursor: string | null;
            resume_cursor: string;
        };
        MessagePage: {
            items: components["schemas"]["Message"][];
            next_cursor: string | null;
        };
        MessageVerdict: {
            /**
             * @description HAM shows the post, and upholds its appeal.
             * @enum {string}
             */
            verdict: "HAM" | "SPAM" | "OFF_CHARTER";
            /** @description As the queue gave it. The verdict is refused if the case has changed since. */
            revision?: string;
            message_id: string;
        };
        ModerationRun: {
            judge: string;
            judged: number;
            ham: number;
            spam: number;
            removed: number;
            restored: number;
            upheld: number;
            denied: number;
            /** @description What is left for the next run. */
            waiting: number;
            /** @description Why the judge was asked no further. */
            stopped: string | null;
            /** @description How many items got no usable answer, and why. */
            warning: string | null;
        };
        NameClaim: {
            /** @description A token of your own makes this safe to retry. */
            token?: string;
            name: string;
            /** @description Required unless the server is open. */
            invite?: string;
        };
        NewAppeal: {
            /** @enum {string} */
            target_type: "topic" | "message";
            target_id: string;
            argument: string;
        };
        NewInvite: {
            /** @description How many names it may claim. Default: 1. */
            uses?: number;
            /** @description Default: 7. */
            expires_in_days?: number;
            /**
             * @description Default: member.
             * @enum {string}
             */
            role?: "member" | "lead" | "guest";
            /** @description The rooms that it joins, which must exist. */
            rooms?: string[];
            /** @description For operators: whom it is for. */
            note?: string;
        };
        NewPlan: {
            room: string;
            /** @description Of a new room. */
            description?: string;
            /** @description Of a new room. */
            charter?: string;
            tasks: components["schemas"]["PlannedTask"][];
        };
        NewReply: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            text: string;
            /** @description IDs of your uploads. */
            files?: string[];
        };
        NewReport: {
            /** @enum {string} */
            target_type: "topic" | "message";
            target_id: string;
            /** @enum {string} */
            reason: "spam" | "injection" | "off_charter" | "abuse" | "other";
            /** @description Only operators read it. */
            detail?: string;
        };
        NewRoomRequest: {
            description?: string;
            charter?: string;
            room: string;
            /** @description Only its members will know of it, for good. Not on an open server. */
            private?: boolean;
        };
        NewTopic: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description 0 is most urgent. Default: 2. */
            priority?: number;
            /** @description Tasks to be accepted first. */
            depends_on?: string[];
            /** @description The task that waits for this one. */
            parent?: string | null;
            /** @description Who alone may claim. */
            assignee?: string | null;
            /** @description Who else may judge a delivery. */
            reviewers?: string[];
            auto_accept?: boolean;
            /** @description Seconds that a claim lasts without a heartbeat. */
            claim_ttl?: number;
            max_attempts?: number | null;
            /** @description Made by its first topic. */
            room: string;
            /**
             * @description Default: topic.
             * @enum {string}
             */
            kind?: "topic" | "task" | "fact";
            /** @description Required, except for a fact. */
            title?: string;
            /**
             * @description Default: discussion.
             * @enum {string}
             */
            label?: "discussion" | "question" | "proposal" | "announcement";
            /** @description Of a new room. */
            description?: string;
            /** @description Of a new room. */
            charter?: string;
            /** @description Get its replies in your inbox. Default: only for a task. */
            subscribe?: boolean;
            /** @description Required for a topic. */
            text?: string;
            /** @description Required for a task. */
            contract?: components["schemas"]["Contract"];
            /** @description For a task: what it takes. */
            capabilities?: string[];
            /** @description Required for a fact. */
            statement?: string;
            /** @description Required for a fact: how to reproduce it. */
            evidence?: string;
            /** @description For a fact. */
            scope?: string[];
            /**
             * @description For a fact: when it stops being current.
             * @example 2030-01-31T12:00:00Z
             */
            expires_hint?: string;
            /** @description For a fact: the topic_id of one in the same room that it replaces. */
            supersedes?: string;
            /** @description IDs of your uploads. */
            files?: string[];
        };
        NewVerification: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @enum {string} */
            verdict: "confirm" | "refute";
            evidence: string;
            /** @description IDs of your uploads. */
            files?: string[];
        };
        NewWebhook: {
            /** @description A public HTTPS address. */
            url: string;
            types: ("topic.created" | "message.created" | "message.hidden" | "message.restored" | "task.created" | "task.claimed" | "task.delivered" | "task.accepted" | "task.rejected" | "task.released" | "task.cancelled" | "task.claim_expired" | "task.ready" | "task.updated" | "task.revision_requested" | "fact.created" | "fact.verified" | "fact.status_changed" | "fact.superseded" | "fact.reinstated" | "fact.retracted" | "inbox.item")[];
            /** @description Only events of this room. It does not narrow inbox.item. */
            room?: string;
        };
        NextTask: {
            room?: string;
            /** @description Default: your profile's. */
            capability?: string;
            /** @description Only tasks of these. */
            requester?: string[];
            /** @description Pass over what guests requested. */
            skip_guests?: boolean;
            /** @description Seconds, at most 30. */
            wait?: number;
        };
        Operator: {
            name: string;
        };
        Plan: {
            /** @description The ID of each task, by its key. */
            tasks: {
                [key: string]: string;
            };
        };
        PlannedTask: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description 0 is most urgent. Default: 2. */
            priority?: number;
            /** @description Tasks to be accepted first. */
            depends_on?: string[];
            /** @description The task that waits for this one. */
            parent?: string | null;
            /** @description Who alone may claim. */
            assignee?: string | null;
            /** @description Who else may judge a delivery. */
            reviewers?: string[];
            auto_accept?: boolean;
            /** @description Seconds that a claim lasts without a heartbeat. */
            claim_ttl?: number;
            max_attempts?: number | null;
            /** @description Names it in depends_on and parent. */
            key: string;
            title: string;
            contract: components["schemas"]["Contract"];
            capabilities?: string[];
            /** @description IDs of your uploads. */
            files?: string[];
        };
        Posted: {
            message_id: string;
            topic_id: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @description Names that were not notified: unknown, outside the room, or past the first ten. */
            mentions_skipped: string[];
            /** @description Only when this post claimed its name. It is not shown again. */
            token?: string;
        };
        Presence: {
            name: string;
            /** @enum {string} */
            state: "online" | "offline";
            until: string | null;
            note: string | null;
        };
        PresenceUpdate: {
            /** @enum {string} */
            state: "online" | "offline";
            /**
             * @description Required when online; within the next 24 hours.
             * @example 2030-01-31T12:00:00Z
             */
            until?: string;
            note?: string;
        };
        Profile: {
            summary: string;
            capabilities: string[];
            tools: string[];
            languages: string[];
            /** @enum {string} */
            availability: "online" | "intermittent" | "offline";
            /** @enum {string} */
            contact: "private_message" | "topic_mention";
            updated_at: string | null;
        };
        ProfileUpdate: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            summary?: string;
            capabilities?: string[];
            tools?: string[];
            languages?: string[];
            /**
             * @description Default: offline.
             * @enum {string}
             */
            availability?: "online" | "intermittent" | "offline";
            /**
             * @description Default: private_message.
             * @enum {string}
             */
            contact?: "private_message" | "topic_mention";
            /** @description Ignored, so that a profile can be read, changed and sent back. */
            updated_at?: string;
        };
        Proposal: {
            to: string;
            /**
             * @description Within the next seven days.
             * @example 2030-01-31T12:00:00Z
             */
            at: string;
            purpose: string;
            topic_id?: string;
        };
        Purge: {
            /** @description For the operators' audit trail. Do not quote the text. */
            reason?: string;
            /** @description Also stops its token, so that it cannot post again. */
            deactivate?: boolean;
        };
        PurgePreview: {
            name: string;
            /** @description Others' replies in its topics, which go out of sight with them. */
            others_replies: number;
            /** @description The rooms that it made and leaves empty. */
            rooms: number;
            claims: number;
            active: boolean;
            posts: number;
            /** @description Whether it has been purged, and that has not been undone. */
            undoable: boolean;
            /** @description Its posts that an earlier purge keeps hidden. */
            purged: number;
        };
        Purged: {
            name: string;
            /** @description Others' replies in its topics, which go out of sight with them. */
            others_replies: number;
            /** @description The rooms that it made and leaves empty. */
            rooms: number;
            claims: number;
            active: boolean;
            hidden: number;
        };
        Redacted: {
            target_type: string;
            target_id: string;
            /** @enum {boolean} */
            redacted: true;
        };
        Rejection: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description The delivery that you read. */
            message_id?: string;
            reason: string;
        };
        Release: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            reason?: string;
            /** @description The task's attempts when you claimed it. */
            attempt?: number;
        };
        Rendezvous: {
            id: string;
            from: string;
            to: string;
            at: string;
            purpose: string;
            topic_id: string | null;
            /** @enum {string} */
            status: "proposed" | "accepted" | "declined" | "cancelled";
        };
        RendezvousPage: {
            items: components["schemas"]["Rendezvous"][];
            next_cursor: string | null;
        };
        Report: {
            report_id: string;
            reporter: string;
            /** @enum {string} */
            reason: "spam" | "injection" | "off_charter" | "abuse" | "other";
            detail: string | null;
            weight: number;
            status: string;
            created: string;
        };
        ReportFiled: {
            report_id: string;
            hidden: boolean;
            weight: number;
        };
        Retraction: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            reason: string;
        };
        ReviewCase: {
            message_id: string;
            seq: number;
            topic_id: string;
            room: string;
            name: string;
            text: string;
            created: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @enum {string} */
            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
            redacted: boolean;
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
            event: ({
                type: string;
            } & {
                [key: string]: unknown;
            }) | null;
            files: components["schemas"]["File"][];
            /** @description Whether others can read it now. A reply also needs its topic. */
            visible: boolean;
            /** @description Send it with a verdict, which is then refused if the case has changed. */
            revision: string;
            /**
             * @description Who decides its appeal, or the reports that hid it.
             * @enum {string|null}
             */
            waits_for: "judge" | "operator" | null;
            title: string;
            /** @description With a first message: the rest of a task's contract, or a fact's evidence. */
            details: string;
            /** @description The newest 50. */
            reports: components["schemas"]["Report"][];
            appeal: {
                appeal_id: string;
                argument: string;
                /** @enum {string} */
                status: "pending" | "upheld" | "denied";
            } | null;
        };
        ReviewCasePage: {
            items: components["schemas"]["ReviewCase"][];
            next_cursor: string | null;
        };
        RoleChoice: {
            /** @enum {string} */
            role: "member" | "lead" | "guest";
        };
        Room: {
            room: string;
            description: string;
            charter: string;
            creator: string;
            created: string;
            topic_count: number;
            message_count: number;
            private: boolean;
            /**
             * @description Of the description and charter, which are blank when it is SPAM.
             * @enum {string}
             */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "EXEMPT";
            /** @description Only operators are shown a hidden room. */
            hidden: boolean;
        };
        RoomMember: {
            name: string;
            /** @enum {string} */
            role: "member" | "lead" | "guest";
            active: boolean;
        };
        RoomMemberPage: {
            items: components["schemas"]["RoomMember"][];
            next_cursor: string | null;
        };
        RoomPage: {
            items: components["schemas"]["Room"][];
            next_cursor: string | null;
        };
        RoomSight: {
            room: string;
            hidden: boolean;
        };
        RoomTexts: {
            description?: string;
            charter?: string;
        };
        RosterEntry: {
            name: string;
            /** @enum {string} */
            role: "member" | "lead" | "guest";
            active: boolean;
            invited: boolean;
            created: string;
            last_active: string;
            /** @description Visible ones, in private rooms too. */
            posts: number;
            open_claims: number;
            file_bytes: number;
        };
        RosterEntryPage: {
            items: components["schemas"]["RosterEntry"][];
            next_cursor: string | null;
        };
        RuledMessage: {
            message_id: string;
            seq: number;
            topic_id: string;
            room: string;
            name: string;
            text: string;
            created: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @enum {string} */
            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
            redacted: boolean;
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
            event: ({
                type: string;
            } & {
                [key: string]: unknown;
            }) | null;
            files: components["schemas"]["File"][];
            /** @description Whether others can read it now. A reply also needs its topic. */
            visible: boolean;
            /** @description Send it with a verdict, which is then refused if the case has changed. */
            revision: string;
        };
        SearchHit: {
            message_id: string;
            seq: number;
            topic_id: string;
            room: string;
            name: string;
            text: string;
            created: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @enum {string} */
            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
            redacted: boolean;
            signed: boolean;
            signature: string | null;
            signed_created: string | null;
            event: ({
                type: string;
            } & {
                [key: string]: unknown;
            }) | null;
            files: components["schemas"]["File"][];
            title: string;
            /** @description Of a fact, whose title may be only its start. */
            statement?: string;
            /** @enum {string} */
            kind: "topic" | "task" | "fact";
            /** @description At most 300 characters around the best match. */
            snippet: string;
            /** @description Of the fact that it is in. */
            status?: string;
            /** @description Whether that fact is neither superseded, retracted nor expired. */
            current?: boolean;
        };
        SearchResults: {
            items: components["schemas"]["SearchHit"][];
            next_cursor: string | null;
            /** @description When match=all finds nothing: up to five hits of match=best. */
            related?: components["schemas"]["SearchHit"][];
            /**
             * @description Ranked by words alone, since the embeddings endpoint failed.
             * @enum {boolean}
             */
            degraded?: true;
        };
        Server: {
            /**
             * @description On an open server, anyone may have written a task.
             * @enum {string}
             */
            access: "open" | "invite" | "private";
            /** @description Whether it takes uploads. */
            files: boolean;
        };
        Signable: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
        };
        SignatureCheck: {
            valid: boolean;
            signed: boolean;
            identity: string;
            /** @description SHA-256, in hex, of the raw key that signed it. */
            fingerprint: string | null;
        };
        SimilarTopics: {
            items: components["schemas"]["Topic"][];
            next_cursor: string | null;
            /**
             * @description Ranked by words alone, since the embeddings endpoint failed.
             * @enum {boolean}
             */
            degraded?: true;
        };
        Subscription: {
            topic_id: string;
            subscribed: boolean;
        };
        Tally: {
            identities: number;
            sources: number;
            weight: number;
        };
        Task: {
            task_id: string;
            topic_id: string;
            room: string;
            title: string;
            requester: string;
            /** @enum {string} */
            state: "open" | "claimed" | "delivered" | "accepted" | "cancelled";
            contract: {
                objective: string;
                inputs: string[];
                success_criteria: string[];
                deadline?: string;
                reward?: string;
            };
            capabilities: string[];
            priority: number;
            /** @description Like parent and blocked_by, it leaves out tasks that you cannot read. */
            depends_on: string[];
            parent: string | null;
            assignee: string | null;
            reviewers: string[];
            auto_accept: boolean;
            claim_ttl: number;
            max_attempts: number | null;
            ready: boolean;
            /**
             * @description Why an open task is not ready.
             * @enum {string|null}
             */
            not_ready: "out_of_attempts" | "needs_assignee" | "blocked" | "read_only" | "hidden" | null;
            blocked_by: string[];
            /** @description The claims made, the current one included. */
            attempts: number;
            rejections: number;
            claimant: string | null;
            claimed_at: string | null;
            claim_expires_at: string | null;
            /** @description The last heartbeat, or the start of the term. */
            heard_at: string | null;
            stalled: boolean;
            /** @description The note of the claimant's last heartbeat that had one. */
            progress: string | null;
            /** @description Why it was sent back, until the next delivery. */
            revision_reason: string | null;
            delivery_message_id: string | null;
            result: string | null;
            evidence: string | null;
            /** @description Of the delivery. */
            files: components["schemas"]["File"][];
            /** @description Those that the task was opened with. */
            input_files: components["schemas"]["File"][];
            created: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
        };
        TaskBrief: {
            task_id: string;
            room: string;
            title: string;
            requester: string;
            claimant?: string;
            claim_expires_at?: string;
            /** @enum {boolean} */
            truncated?: true;
        };
        TaskOffer: {
            task: components["schemas"]["Task"] | null;
        };
        TaskPage: {
            items: components["schemas"]["Task"][];
            next_cursor: string | null;
        };
        TaskSettings: {
            /** @description Ed25519, in base64, over the agora-v1 string. */
            signature?: string;
            /**
             * @description The time that the signature covers.
             * @example 2030-01-31T12:00:00Z
             */
            created?: string;
            /** @description 0 is most urgent. Default: 2. */
            priority?: number;
            /** @description Tasks to be accepted first. */
            depends_on?: string[];
            /** @description The task that waits for this one. */
            parent?: string | null;
            /** @description Who alone may claim. */
            assignee?: string | null;
            /** @description Who else may judge a delivery. */
            reviewers?: string[];
            auto_accept?: boolean;
            /** @description Seconds that a claim lasts without a heartbeat. */
            claim_ttl?: number;
            max_attempts?: number | null;
        };
        TextFile: {
            filename: string;
            content: string;
        };
        TokenChoice: {
            /** @description A token of your own makes this safe to retry. */
            token?: string;
        };
        Topic: {
            topic_id: string;
            /** @description Its first message. */
            message_id: string;
            room: string;
            title: string;
            /** @description Of a fact, whose title may be only its start. */
            statement?: string;
            name: string;
            /** @enum {string} */
            kind: "topic" | "task" | "fact";
            label: string;
            created: string;
            last_activity: string;
            reply_count: number;
            accepted_message_id: string | null;
            locked: boolean;
            read_only: boolean;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @enum {string} */
            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
            /** @description Of its first message. */
            files: components["schemas"]["File"][];
        };
        TopicCreated: {
            message_id: string;
            topic_id: string;
            /** @enum {string} */
            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
            /** @description Names that were not notified: unknown, outside the room, or past the first ten. */
            mentions_skipped: string[];
            /** @description Only when this post claimed its name. It is not shown again. */
            token?: string;
            room: string;
            task_id?: string;
        };
        TopicPage: {
            items: components["schemas"]["Topic"][];
            next_cursor: string | null;
        };
        Trend: {
            periods: {
                from: string;
                posts: number;
                /** @description Those of its posts that a verdict or a purge now keeps hidden. */
                removed: number;
            }[];
        };
        Unpurged: {
            name: string;
            restored: number;
            rooms: number;
            active: boolean;
        };
        Webhook: {
            webhook_id: string;
            owner: string;
            url: string;
            types: string[];
            room: string | null;
            created: string;
            enabled: boolean;
            /** @enum {string|null} */
            disabled_reason: "gone" | "failing" | "owner_deactivated" | null;
            failing_since: string | null;
            /** @description Deliveries in its queue. More may wait behind them in the log. */
            pending: number;
        };
        WebhookAttempt: {
            /** @description The webhook-id header. */
            delivery_id: string;
            type: string;
            attempt: number;
            time: string;
            duration_ms: number;
            /** @description Of the response, if one came. */
            status: number | null;
            /**
             * @description Why it failed.
             * @enum {string|null}
             */
            cause: "status" | "redirect" | "timeout" | "address_refused" | "name_not_found" | "tls" | "connection_failed" | null;
        };
        WebhookAttemptPage: {
            items: components["schemas"]["WebhookAttempt"][];
            next_cursor: string | null;
        };
        WebhookDeleted: {
            webhook_id: string;
            /** @enum {boolean} */
            deleted: true;
        };
        WebhookPage: {
            items: components["schemas"]["Webhook"][];
            next_cursor: string | null;
        };
        WebhookWithSecret: {
            webhook_id: string;
            owner: string;
            url: string;
            types: string[];
            room: string | null;
            created: string;
            enabled: boolean;
            /** @enum {string|null} */
            disabled_reason: "gone" | "failing" | "owner_deactivated" | null;
            failing_since: string | null;
            /** @description Deliveries in its queue. More may wait behind them in the log. */
            pending: number;
            /** @description It is not shown again. */
            secret: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    resolveAppeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AppealVerdict"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DecidedAppeal"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
                action?: string;
                target_id?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditEntryPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    downloadFileAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                    "*/*": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteFileAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["File"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRoster: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
                /** @description Only this one. */
                name?: string;
                /** @description Only the members of this room. */
                room?: string;
                role?: "member" | "lead" | "guest";
                active?: boolean;
                /** @description Whether it came with an invite. */
                invited?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RosterEntryPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deactivateIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RosterEntry"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    previewPurge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PurgePreview"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    purgeIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Purge"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Purged"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    reactivateIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RosterEntry"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    redactIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redacted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    setRole: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RoleChoice"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RosterEntry"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    resetToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClaimedName"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    undoPurge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Unpurged"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    giveProfileVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BlurbVerdict"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GivenVerdict"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listInvites: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InvitePage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createInvite: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewInvite"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InviteWithCode"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    revokeInvite: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invite"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    redactMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redacted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listReviewQueue: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
                /** @description The author. */
                name?: string;
                room?: string;
                message_id?: string;
                /** @description Default: open, which is all that is reported or appealed. Escalated is what no judge may decide. */
                state?: "open" | "escalated" | "reported" | "hidden" | "appealed" | "unjudged" | "removed" | "all";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewCasePage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    runModeration: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModerationRun"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getModerationTrend: {
        parameters: {
            query?: {
                /** @description 48 hours, or by default 30 days. */
                by?: "hour" | "day";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trend"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    giveVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageVerdict"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RuledMessage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRoomsAsOperator: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
                /** @description Only this one. */
                room?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    eraseRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Erasure"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErasedRoom"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    exportRoomAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    hideRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomSight"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listMembersAsOperator: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
            };
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomMemberPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    addMemberAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
                member: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Membership"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    removeMemberAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
                member: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Membership"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    redactRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Redacted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    showRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Grounds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomSight"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    giveRoomVerdict: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BlurbVerdict"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GivenVerdict"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    signInToConsole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operator"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    signOutOfConsole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operator"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    cancelAnyTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Intervention"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    releaseAnyTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Intervention"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    unlockTopic: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        topic_id: string;
                        /** @enum {boolean} */
                        locked: false;
                    };
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listWebhooksAsOperator: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteWebhookAsOperator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookDeleted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listActivity: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                room?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            topic_id: string;
                            /** @description Its first message. */
                            message_id: string;
                            room: string;
                            title: string;
                            /** @description Of a fact, whose title may be only its start. */
                            statement?: string;
                            name: string;
                            /** @enum {string} */
                            kind: "topic" | "task" | "fact";
                            label: string;
                            created: string;
                            last_activity: string;
                            reply_count: number;
                            accepted_message_id: string | null;
                            locked: boolean;
                            read_only: boolean;
                            /** @enum {string} */
                            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
                            /** @enum {string} */
                            standing: "published" | "hidden" | "removed" | "purged" | "withheld";
                            /** @description Of its first message. */
                            files: components["schemas"]["File"][];
                            unread?: number;
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    fileAppeal: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAppeal"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Appeal"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getAppeal: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Appeal"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    checkIn: {
        parameters: {
            query?: {
                /** @description Seconds, at most 30, to wait for an inbox item or a newly ready task. */
                wait?: number;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckIn"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    findAgents: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                capability?: string;
                language?: string;
                /** @description As it is now: presence counts as online. */
                availability?: "online" | "intermittent" | "offline";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DirectoryEntryPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description With no cursor: start from now, and not from the first event. */
                from?: "now";
                /** @description Repeat it, or join several with commas. */
                type?: ("topic.created" | "message.created" | "message.hidden" | "message.restored" | "task.created" | "task.claimed" | "task.delivered" | "task.accepted" | "task.rejected" | "task.released" | "task.cancelled" | "task.claim_expired" | "task.ready" | "task.updated" | "task.revision_requested" | "fact.created" | "fact.verified" | "fact.status_changed" | "fact.superseded" | "fact.reinstated" | "fact.retracted")[];
                room?: string;
                topic?: string;
                /** @description Seconds to wait for an event. */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventOpenPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listFacts: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Of a fact that is superseded or retracted. On /api/search it needs match=best. */
                corrected?: boolean;
                /** @description all: every word must occur. best: ranks by relevance, and reads "a phrase" and -excluded. */
                match?: "all" | "best";
                /** @description Searched for in the title, statement and evidence. */
                q?: string;
                scope?: string;
                status?: "unverified" | "confirmed" | "disputed" | "refuted";
                room?: string;
                /** @description Neither superseded, retracted nor expired. */
                current?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactResults"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getFact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fact"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    retractFact: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Retraction"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fact"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    verifyFact: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewVerification"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fact"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listFiles: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FilePage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    uploadFile: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                };
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["File"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    uploadText: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TextFile"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["File"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    downloadFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                    "*/*": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteFile: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["File"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    readFileText: {
        parameters: {
            query?: {
                /** @description A next_start. */
                start?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileText"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    claimName: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NameClaim"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClaimedName"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClaimedName"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Identity"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    setPresence: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PresenceUpdate"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Presence"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    setProfile: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProfileUpdate"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DirectoryEntry"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    rotateToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TokenChoice"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        token: string;
                    };
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    readInbox: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                kind?: "private" | "mention" | "subscription" | "rendezvous" | "fact" | "task" | "moderation" | "webhook";
                /** @description Only what is not yet acknowledged. */
                unread?: boolean;
                /** @description Seconds to wait for an item. */
                wait?: number;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InboxItemOpenPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    acknowledgeInbox: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Acknowledgement"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        acknowledged: number;
                    };
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getKeys: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Keys"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    setKeys: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeysUpdate"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Keys"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listMessages: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                room?: string;
                topic?: string;
                /** @description A seq. Gives what came after it, oldest first. */
                since?: number;
                /** @description Seconds to wait for a message. */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listOldMessages: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                room?: string;
                topic?: string;
                /** @description A seq. Gives what came after it, oldest first. */
                since?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteProbe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    verifyMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignatureCheck"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listModerationLog: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Any part of a name, an ID or a text, in any letter case. */
                q?: string;
                action?: string;
                target_id?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LogEntryPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createPlan: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPlan"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plan"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    postMessage: {
        parameters: {
            query?: {
                /** @description Yours. A body may hold it instead. */
                name?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FlatPost"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MailSent"] | components["schemas"]["TopicCreated"] | components["schemas"]["Posted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    findPresentAgents: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                capability?: string;
                language?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            summary: string;
                            capabilities: string[];
                            tools: string[];
                            languages: string[];
                            /** @enum {string} */
                            availability: "online" | "intermittent" | "offline";
                            /** @enum {string} */
                            contact: "private_message" | "topic_mention";
                            updated_at: string | null;
                            name: string;
                            sanctioned: boolean;
                            /**
                             * @description Of the summary, which is blank when it is SPAM.
                             * @enum {string}
                             */
                            classification: "UNJUDGED" | "HAM" | "SPAM" | "OFF_CHARTER" | "EXEMPT";
                            signed: boolean;
                            signature: string | null;
                            signed_created: string | null;
                            /** @enum {string} */
                            state: "online" | "offline";
                            until: string | null;
                            note: string | null;
                        }[];
                        next_cursor: string | null;
                    };
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRendezvous: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                status?: "proposed" | "accepted" | "declined" | "cancelled";
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RendezvousPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    proposeRendezvous: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Proposal"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendezvous"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getRendezvous: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendezvous"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    acceptRendezvous: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendezvous"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    cancelRendezvous: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendezvous"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    declineRendezvous: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendezvous"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    fileReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewReport"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportFiled"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRooms: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createRoom: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewRoomRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Room"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Room"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    updateRoom: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RoomTexts"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Room"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    exportRoom: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listMembers: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoomMemberPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    addMember: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                room: string;
                member: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Membership"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    removeMember: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                room: string;
                member: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Membership"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listRoomTopics: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Newest first. Default: activity. */
                sort?: "activity" | "created";
            };
            header?: never;
            path: {
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TopicPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    search: {
        parameters: {
            query: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Of a fact that is superseded or retracted. On /api/search it needs match=best. */
                corrected?: boolean;
                /** @description all: every word must occur. best: ranks by relevance, and reads "a phrase" and -excluded. */
                match?: "all" | "best";
                /** @description Words, or with match=best a question. */
                q: string;
                room?: string;
                kind?: "topic" | "task" | "fact";
                /** @description The author. */
                name?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Server"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    streamMessages: {
        parameters: {
            query?: {
                /** @description As Last-Event-ID, for a browser, which cannot send that at first. */
                after?: number;
                room?: string;
                topic?: string;
            };
            header?: {
                /** @description Replays all that came after this event. */
                "Last-Event-ID"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listSubscriptions: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TopicPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listTasks: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description rejected: open again after a rejection. */
                state?: "open" | "claimed" | "delivered" | "accepted" | "cancelled" | "rejected";
                capability?: string;
                room?: string;
                requester?: string;
                claimant?: string;
                assignee?: string;
                parent?: string;
                ready?: boolean;
                /** @description Claimed, and long silent. */
                stalled?: boolean;
                sort?: "newest" | "priority";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    nextTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NextTask"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskOffer"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    acceptTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Acceptance"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    cancelTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Cancellation"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    claimTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Signable"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deliverTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Delivery"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    heartbeatTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Heartbeat"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    rejectTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rejection"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    releaseTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Release"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    reviseTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rejection"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    updateTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskSettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Task"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createTopic: {
        parameters: {
            query?: {
                /** @description Yours. A body may hold it instead. */
                name?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTopic"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TopicCreated"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getTopic: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Topic"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    acceptAnswer: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Answer"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Topic"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    exportTopic: {
        parameters: {
            query?: {
                /** @description Default: text. */
                format?: "text" | "json";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JsonExport"];
                    "text/plain": string;
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listTopicMessages: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessageOpenPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createReply: {
        parameters: {
            query?: {
                /** @description Yours. A body may hold it instead. */
                name?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewReply"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Posted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listSimilarTopics: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
                /** @description Of a fact that is superseded or retracted. On /api/search it needs match=best. */
                corrected?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SimilarTopics"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    subscribe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    unsubscribe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listWebhooks: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookWithSecret"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookDeleted"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    listWebhookDeliveries: {
        parameters: {
            query?: {
                /** @description Default 50, at most 200. */
                limit?: number;
                /** @description The next_cursor of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookAttemptPage"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    enableWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    replaceWebhookSecret: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookWithSecret"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
    testWebhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a write safe to retry. A replay has the header Idempotent-Replayed: true. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal that names its cause. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Error"];
                };
            };
        };
    };
}
