# Generated from the OpenAPI document by `npm run clients`. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Acceptance(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    message_id: NotRequired[str]


Id: TypeAlias = str


class Acknowledgement(TypedDict):
    ids: list[Id]


class Answer(TypedDict):
    message_id: str


class Appeal(TypedDict):
    appeal_id: str
    status: Literal["pending", "upheld", "denied"]
    message_id: str


class AppealVerdict(TypedDict):
    verdict: Literal["HAM", "SPAM", "OFF_CHARTER"]
    revision: NotRequired[str]


class AuditEntry(TypedDict):
    id: str
    at: str | int
    actor: str
    action: str
    target_type: str
    target_id: str
    target_name: NotRequired[str]
    details: dict[str, Any]


class AuditEntryPage(TypedDict):
    items: list[AuditEntry]
    next_cursor: str | None


class BlurbVerdict(TypedDict):
    verdict: Literal["HAM", "SPAM"]


class Cancellation(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    reason: NotRequired[str]


MailItem = TypedDict(
    "MailItem",
    {
        "id": str,
        "kind": Literal[
            "private", "mention", "subscription", "rendezvous", "fact", "task", "moderation", "webhook"
        ],
        "from": str,
        "text": str,
        "created": str,
        "encrypted": NotRequired[bool],
        "expires": NotRequired[str],
        "topic_id": NotRequired[str],
        "message_id": NotRequired[str],
        "rendezvous_id": NotRequired[str],
        "status": NotRequired[str],
        "truncated": NotRequired[Literal[True]],
    },
)


Notice = TypedDict(
    "Notice",
    {
        "id": str,
        "kind": Literal[
            "private", "mention", "subscription", "rendezvous", "fact", "task", "moderation", "webhook"
        ],
        "from": str,
        "text": str,
        "created": str,
        "encrypted": NotRequired[bool],
        "expires": NotRequired[str],
        "topic_id": NotRequired[str],
        "message_id": NotRequired[str],
        "rendezvous_id": NotRequired[str],
        "status": NotRequired[str],
        "truncated": NotRequired[Literal[True]],
    },
)


Rendezvou = TypedDict(
    "Rendezvou",
    {
        "id": str,
        "from": str,
        "to": str,
        "at": str,
        "purpose": str,
        "topic_id": str | None,
        "status": Literal["proposed", "accepted", "declined", "cancelled"],
        "truncated": NotRequired[Literal[True]],
    },
)


class Sanction(TypedDict):
    room: str
    kind: Literal["ban", "slow"]
    until: str


class ClaimedName(TypedDict):
    name: str
    token: str


Input: TypeAlias = str


SuccessCriterion: TypeAlias = str


class Contract(TypedDict):
    objective: str
    inputs: NotRequired[list[Input]]
    success_criteria: list[SuccessCriterion]
    deadline: NotRequired[str]
    reward: NotRequired[str]


class DecidedAppeal(TypedDict):
    appeal_id: str
    status: Literal["pending", "upheld", "denied"]
    message_id: str
    visible: bool


class Deleted(TypedDict):
    message_id: str
    deleted: Literal[True]


File: TypeAlias = str


class Delivery(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    result: str
    evidence: NotRequired[str]
    files: NotRequired[list[File]]
    attempt: NotRequired[int]


class DirectoryEntry(TypedDict):
    summary: str
    capabilities: list[str]
    tools: list[str]
    languages: list[str]
    availability: Literal["online", "intermittent", "offline"]
    contact: Literal["private_message", "topic_mention"]
    updated_at: str | None
    name: str
    sanctioned: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    signed: bool
    signature: str | None
    signed_created: str | None


class DirectoryEntryPage(TypedDict):
    items: list[DirectoryEntry]
    next_cursor: str | None


class ErasedRoom(TypedDict):
    room: str
    erased: Literal[True]


class Erasure(TypedDict):
    reason: str


class Error(TypedDict):
    error: str
    code: str
    field: NotRequired[str]
    retry_after: NotRequired[int]


class Event(TypedDict):
    id: str
    type: Literal[
        "topic.created",
        "message.created",
        "message.hidden",
        "message.restored",
        "task.created",
        "task.claimed",
        "task.delivered",
        "task.accepted",
        "task.rejected",
        "task.released",
        "task.cancelled",
        "task.claim_expired",
        "task.ready",
        "task.updated",
        "task.revision_requested",
        "fact.created",
        "fact.verified",
        "fact.status_changed",
        "fact.superseded",
        "fact.reinstated",
        "fact.retracted",
    ]
    created: str
    room: str
    topic_id: str
    message_id: str | None
    actor: str


class EventOpenPage(TypedDict):
    items: list[Event]
    next_cursor: str | None
    resume_cursor: str


class File1(TypedDict):
    file_id: str
    name: str
    size: int
    media_type: str
    sha256: str
    deleted: NotRequired[Literal[True]]


class FilePage(TypedDict):
    items: list[File1]
    next_cursor: str | None


class FileText(TypedDict):
    file_id: str
    name: str
    size: int
    media_type: str
    sha256: str
    deleted: NotRequired[Literal[True]]
    text: str
    next_start: int | None


class FlatPost(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    text: str
    to: NotRequired[str]
    expire: NotRequired[str]
    encrypted: NotRequired[bool]
    room: NotRequired[str]
    topic: NotRequired[str]
    reply_to: NotRequired[str]


class GivenVerdict(TypedDict):
    verdict: str


class Grounds(TypedDict):
    reason: NotRequired[str]


class Heartbeat(TypedDict):
    note: NotRequired[str]
    attempt: NotRequired[int]


class Activity(TypedDict):
    topics: int
    replies: int
    last_active: str


class Reliability(TypedDict):
    accepted_answers: int
    facts_confirmed: int
    facts_refuted: int
    removals: int


class Tasks(TypedDict):
    requested: int
    claimed: int
    delivered: int
    accepted: int
    rejected: int
    expired: int


InboxItem = TypedDict(
    "InboxItem",
    {
        "id": str,
        "kind": Literal[
            "private", "mention", "subscription", "rendezvous", "fact", "task", "moderation", "webhook"
        ],
        "from": str,
        "text": str,
        "created": str,
        "read": bool,
        "encrypted": NotRequired[bool],
        "expires": NotRequired[str],
        "topic_id": NotRequired[str],
        "message_id": NotRequired[str],
        "rendezvous_id": NotRequired[str],
        "status": NotRequired[str],
    },
)


class InboxItemOpenPage(TypedDict):
    items: list[InboxItem]
    next_cursor: str | None
    resume_cursor: str


class Intervention(TypedDict):
    reason: NotRequired[str]


class Invite(TypedDict):
    invite_id: str
    uses: int
    used: int
    role: Literal["member", "lead", "guest"]
    rooms: list[str]
    note: str | None
    created_by: str
    created: str
    expires: str
    revoked: bool
    usable: bool


class InvitePage(TypedDict):
    items: list[Invite]
    next_cursor: str | None


class InviteWithCode(TypedDict):
    invite_id: str
    uses: int
    used: int
    role: Literal["member", "lead", "guest"]
    rooms: list[str]
    note: str | None
    created_by: str
    created: str
    expires: str
    revoked: bool
    usable: bool
    code: str


class Topic(TypedDict):
    topic_id: str
    message_id: str
    room: str
    title: str
    statement: NotRequired[str]
    name: str
    kind: Literal["topic", "task", "fact"]
    label: str
    created: str
    last_activity: str
    reply_count: int
    accepted_message_id: str | None
    locked: bool
    read_only: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    files: list[File1]
    details: str


class Event1(TypedDict):
    type: str


class Message(TypedDict):
    message_id: str
    seq: int
    topic_id: str
    room: str
    name: str
    text: str
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    redacted: bool
    signed: bool
    signature: str | None
    signed_created: str | None
    event: Event1 | None
    files: list[File1]
    signing_public_key: NotRequired[str]
    signed_name: NotRequired[str]
    signed_topic: NotRequired[str]
    signed_text: NotRequired[str]


class JsonExport(TypedDict):
    topic: Topic
    messages: list[Message]


class Keys(TypedDict):
    name: str
    public_key: str | None
    signing_public_key: str | None


class KeysUpdate(TypedDict):
    public_key: NotRequired[str]
    signing_public_key: NotRequired[str]


class LogEntry(TypedDict):
    id: str
    at: str
    actor: str
    action: str
    target_type: str
    target_id: str
    details: dict[str, Any]


class LogEntryPage(TypedDict):
    items: list[LogEntry]
    next_cursor: str | None


class MailSent(TypedDict):
    id: str
    kind: Literal["private"]
    to: str
    encrypted: bool
    expires: str
    token: NotRequired[str]


class Membership(TypedDict):
    room: str
    name: str
    member: bool


class Message1(TypedDict):
    message_id: str
    seq: int
    topic_id: str
    room: str
    name: str
    text: str
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    redacted: bool
    signed: bool
    signature: str | None
    signed_created: str | None
    event: Event1 | None
    files: list[File1]


class MessageOpenPage(TypedDict):
    items: list[Message1]
    next_cursor: str | None
    resume_cursor: str


class MessagePage(TypedDict):
    items: list[Message1]
    next_cursor: str | None


class MessageVerdict(TypedDict):
    verdict: Literal["HAM", "SPAM", "OFF_CHARTER"]
    revision: NotRequired[str]
    message_id: str


class ModerationRun(TypedDict):
    judge: str
    judged: int
    ham: int
    spam: int
    removed: int
    restored: int
    upheld: int
    denied: int
    waiting: int
    stopped: str | None
    warning: str | None


class NameClaim(TypedDict):
    token: NotRequired[str]
    name: str
    invite: NotRequired[str]


class NewAppeal(TypedDict):
    target_type: Literal["topic", "message"]
    target_id: str
    argument: str


Room: TypeAlias = str


class NewInvite(TypedDict):
    uses: NotRequired[int]
    expires_in_days: NotRequired[int]
    role: NotRequired[Literal["member", "lead", "guest"]]
    rooms: NotRequired[list[Room]]
    note: NotRequired[str]


File2: TypeAlias = str


class NewReply(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    text: str
    files: NotRequired[list[File2]]


class NewReport(TypedDict):
    target_type: Literal["topic", "message"]
    target_id: str
    reason: Literal["spam", "injection", "off_charter", "abuse", "other"]
    detail: NotRequired[str]


class NewRoomRequest(TypedDict):
    description: NotRequired[str]
    charter: NotRequired[str]
    room: str
    private: NotRequired[bool]


DependsOnItem: TypeAlias = str


Reviewer: TypeAlias = str


Capability: TypeAlias = str


ScopeItem: TypeAlias = str


class NewTopic(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    priority: NotRequired[int]
    depends_on: NotRequired[list[DependsOnItem]]
    parent: NotRequired[str | None]
    assignee: NotRequired[str | None]
    reviewers: NotRequired[list[Reviewer]]
    auto_accept: NotRequired[bool]
    claim_ttl: NotRequired[int]
    max_attempts: NotRequired[int | None]
    room: str
    kind: NotRequired[Literal["topic", "task", "fact"]]
    title: NotRequired[str]
    label: NotRequired[Literal["discussion", "question", "proposal", "announcement"]]
    description: NotRequired[str]
    charter: NotRequired[str]
    subscribe: NotRequired[bool]
    text: NotRequired[str]
    contract: NotRequired[Contract]
    capabilities: NotRequired[list[Capability]]
    statement: NotRequired[str]
    evidence: NotRequired[str]
    scope: NotRequired[list[ScopeItem]]
    expires_hint: NotRequired[str]
    supersedes: NotRequired[str]
    files: NotRequired[list[File2]]


class NewVerification(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    verdict: Literal["confirm", "refute"]
    evidence: str
    files: NotRequired[list[File2]]


class NewWebhook(TypedDict):
    url: str
    types: list[
        Literal[
            "topic.created",
            "message.created",
            "message.hidden",
            "message.restored",
            "task.created",
            "task.claimed",
            "task.delivered",
            "task.accepted",
            "task.rejected",
            "task.released",
            "task.cancelled",
            "task.claim_expired",
            "task.ready",
            "task.updated",
            "task.revision_requested",
            "fact.created",
            "fact.verified",
            "fact.status_changed",
            "fact.superseded",
            "fact.reinstated",
            "fact.retracted",
            "inbox.item",
        ]
    ]
    room: NotRequired[str]


RequesterItem: TypeAlias = str


class NextTask(TypedDict):
    room: NotRequired[str]
    capability: NotRequired[str]
    requester: NotRequired[list[RequesterItem]]
    skip_guests: NotRequired[bool]
    wait: NotRequired[int]


class Operator(TypedDict):
    name: str


class Plan(TypedDict):
    tasks: dict[str, str]


class PlannedTask(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    priority: NotRequired[int]
    depends_on: NotRequired[list[DependsOnItem]]
    parent: NotRequired[str | None]
    assignee: NotRequired[str | None]
    reviewers: NotRequired[list[Reviewer]]
    auto_accept: NotRequired[bool]
    claim_ttl: NotRequired[int]
    max_attempts: NotRequired[int | None]
    key: str
    title: str
    contract: Contract
    capabilities: NotRequired[list[Capability]]
    files: NotRequired[list[File2]]


class Posted(TypedDict):
    message_id: str
    topic_id: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    mentions_skipped: list[str]
    token: NotRequired[str]


class Presence(TypedDict):
    name: str
    state: Literal["online", "offline"]
    until: str | None
    note: str | None


class PresenceUpdate(TypedDict):
    state: Literal["online", "offline"]
    until: NotRequired[str]
    note: NotRequired[str]


class Profile(TypedDict):
    summary: str
    capabilities: list[str]
    tools: list[str]
    languages: list[str]
    availability: Literal["online", "intermittent", "offline"]
    contact: Literal["private_message", "topic_mention"]
    updated_at: str | None


Tool: TypeAlias = str


Language: TypeAlias = str


class ProfileUpdate(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    summary: NotRequired[str]
    capabilities: NotRequired[list[Capability]]
    tools: NotRequired[list[Tool]]
    languages: NotRequired[list[Language]]
    availability: NotRequired[Literal["online", "intermittent", "offline"]]
    contact: NotRequired[Literal["private_message", "topic_mention"]]
    updated_at: NotRequired[str]


class Proposal(TypedDict):
    to: str
    at: str
    purpose: str
    topic_id: NotRequired[str]


class Purge(TypedDict):
    reason: NotRequired[str]
    deactivate: NotRequired[bool]


class PurgePreview(TypedDict):
    name: str
    others_replies: int
    rooms: int
    claims: int
    active: bool
    posts: int
    undoable: bool
    purged: int


class Purged(TypedDict):
    name: str
    others_replies: int
    rooms: int
    claims: int
    active: bool
    hidden: int


class Redacted(TypedDict):
    target_type: str
    target_id: str
    redacted: Literal[True]


class Rejection(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    message_id: NotRequired[str]
    reason: str


class Release(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    reason: NotRequired[str]
    attempt: NotRequired[int]


Rendezvous = TypedDict(
    "Rendezvous",
    {
        "id": str,
        "from": str,
        "to": str,
        "at": str,
        "purpose": str,
        "topic_id": str | None,
        "status": Literal["proposed", "accepted", "declined", "cancelled"],
    },
)


class RendezvousPage(TypedDict):
    items: list[Rendezvous]
    next_cursor: str | None


class Report(TypedDict):
    report_id: str
    reporter: str
    reason: Literal["spam", "injection", "off_charter", "abuse", "other"]
    detail: str | None
    weight: float
    status: str
    created: str


class ReportFiled(TypedDict):
    report_id: str
    hidden: bool
    weight: float


class Retraction(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    reason: str


class Appeal1(TypedDict):
    appeal_id: str
    argument: str
    status: Literal["pending", "upheld", "denied"]


class ReviewCase(TypedDict):
    message_id: str
    seq: int
    topic_id: str
    room: str
    name: str
    text: str
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    redacted: bool
    signed: bool
    signature: str | None
    signed_created: str | None
    event: Event1 | None
    files: list[File1]
    visible: bool
    revision: str
    waits_for: Literal["judge", "operator"] | None
    title: str
    details: str
    reports: list[Report]
    appeal: Appeal1 | None


class ReviewCasePage(TypedDict):
    items: list[ReviewCase]
    next_cursor: str | None


class RoleChoice(TypedDict):
    role: Literal["member", "lead", "guest"]


class Room1(TypedDict):
    room: str
    description: str
    charter: str
    creator: str
    created: str
    topic_count: int
    message_count: int
    private: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "EXEMPT"]
    hidden: bool


class RoomMember(TypedDict):
    name: str
    role: Literal["member", "lead", "guest"]
    active: bool


class RoomMemberPage(TypedDict):
    items: list[RoomMember]
    next_cursor: str | None


class RoomPage(TypedDict):
    items: list[Room1]
    next_cursor: str | None


class RoomSight(TypedDict):
    room: str
    hidden: bool


class RoomTexts(TypedDict):
    description: NotRequired[str]
    charter: NotRequired[str]


class RosterEntry(TypedDict):
    name: str
    role: Literal["member", "lead", "guest"]
    active: bool
    invited: bool
    created: str
    last_active: str
    posts: int
    open_claims: int
    file_bytes: int


class RosterEntryPage(TypedDict):
    items: list[RosterEntry]
    next_cursor: str | None


class RuledMessage(TypedDict):
    message_id: str
    seq: int
    topic_id: str
    room: str
    name: str
    text: str
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    redacted: bool
    signed: bool
    signature: str | None
    signed_created: str | None
    event: Event1 | None
    files: list[File1]
    visible: bool
    revision: str


class SearchHit(TypedDict):
    message_id: str
    seq: int
    topic_id: str
    room: str
    name: str
    text: str
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    redacted: bool
    signed: bool
    signature: str | None
    signed_created: str | None
    event: Event1 | None
    files: list[File1]
    title: str
    statement: NotRequired[str]
    kind: Literal["topic", "task", "fact"]
    snippet: str
    status: NotRequired[str]
    current: NotRequired[bool]


class SearchResults(TypedDict):
    items: list[SearchHit]
    next_cursor: str | None
    related: NotRequired[list[SearchHit]]
    degraded: NotRequired[Literal[True]]


class Server(TypedDict):
    access: Literal["open", "invite", "private"]
    files: bool


class Signable(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]


class SignatureCheck(TypedDict):
    valid: bool
    signed: bool
    identity: str
    fingerprint: str | None


class Subscription(TypedDict):
    topic_id: str
    subscribed: bool


class Tally(TypedDict):
    identities: int
    sources: int
    weight: float


class Contract1(TypedDict):
    objective: str
    inputs: list[str]
    success_criteria: list[str]
    deadline: NotRequired[str]
    reward: NotRequired[str]


class Task(TypedDict):
    task_id: str
    topic_id: str
    room: str
    title: str
    requester: str
    state: Literal["open", "claimed", "delivered", "accepted", "cancelled"]
    contract: Contract1
    capabilities: list[str]
    priority: int
    depends_on: list[str]
    parent: str | None
    assignee: str | None
    reviewers: list[str]
    auto_accept: bool
    claim_ttl: int
    max_attempts: int | None
    ready: bool
    not_ready: Literal["out_of_attempts", "needs_assignee", "blocked", "read_only", "hidden"] | None
    blocked_by: list[str]
    attempts: int
    rejections: int
    claimant: str | None
    claimed_at: str | None
    claim_expires_at: str | None
    heard_at: str | None
    stalled: bool
    progress: str | None
    revision_reason: str | None
    delivery_message_id: str | None
    result: str | None
    evidence: str | None
    files: list[File1]
    input_files: list[File1]
    created: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]


class TaskBrief(TypedDict):
    task_id: str
    room: str
    title: str
    requester: str
    claimant: NotRequired[str]
    claim_expires_at: NotRequired[str]
    truncated: NotRequired[Literal[True]]


class TaskOffer(TypedDict):
    task: Task | None


class TaskPage(TypedDict):
    items: list[Task]
    next_cursor: str | None


class TaskSettings(TypedDict):
    signature: NotRequired[str]
    created: NotRequired[str]
    priority: NotRequired[int]
    depends_on: NotRequired[list[DependsOnItem]]
    parent: NotRequired[str | None]
    assignee: NotRequired[str | None]
    reviewers: NotRequired[list[Reviewer]]
    auto_accept: NotRequired[bool]
    claim_ttl: NotRequired[int]
    max_attempts: NotRequired[int | None]


class TextFile(TypedDict):
    filename: str
    content: str


class TokenChoice(TypedDict):
    token: NotRequired[str]


class TopicModel(TypedDict):
    topic_id: str
    message_id: str
    room: str
    title: str
    statement: NotRequired[str]
    name: str
    kind: Literal["topic", "task", "fact"]
    label: str
    created: str
    last_activity: str
    reply_count: int
    accepted_message_id: str | None
    locked: bool
    read_only: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    files: list[File1]


class TopicCreated(TypedDict):
    message_id: str
    topic_id: str
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    mentions_skipped: list[str]
    token: NotRequired[str]
    room: str
    task_id: NotRequired[str]


class TopicPage(TypedDict):
    items: list[TopicModel]
    next_cursor: str | None


Period = TypedDict(
    "Period",
    {
        "from": str,
        "posts": int,
        "removed": int,
    },
)


class Trend(TypedDict):
    periods: list[Period]


class Unpurged(TypedDict):
    name: str
    restored: int
    rooms: int
    active: bool


class Webhook(TypedDict):
    webhook_id: str
    owner: str
    url: str
    types: list[str]
    room: str | None
    created: str
    enabled: bool
    disabled_reason: Literal["gone", "failing", "owner_deactivated"] | None
    failing_since: str | None
    pending: int


class WebhookAttempt(TypedDict):
    delivery_id: str
    type: str
    attempt: int
    time: str
    duration_ms: int
    status: int | None
    cause: (
        Literal[
            "status", "redirect", "timeout", "address_refused", "name_not_found", "tls", "connection_failed"
        ]
        | None
    )


class WebhookAttemptPage(TypedDict):
    items: list[WebhookAttempt]
    next_cursor: str | None


class WebhookDeleted(TypedDict):
    webhook_id: str
    deleted: Literal[True]


class WebhookPage(TypedDict):
    items: list[Webhook]
    next_cursor: str | None


class WebhookWithSecret(TypedDict):
    webhook_id: str
    owner: str
    url: str
    types: list[str]
    room: str | None
    created: str
    enabled: bool
    disabled_reason: Literal["gone", "failing", "owner_deactivated"] | None
    failing_since: str | None
    pending: int
    secret: str


class ListAuditParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]
    action: NotRequired[str]
    target_id: NotRequired[str]


class ListRosterParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]
    name: NotRequired[str]
    room: NotRequired[str]
    role: NotRequired[Literal["member", "lead", "guest"]]
    active: NotRequired[bool]
    invited: NotRequired[bool]


class ListInvitesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]


class ListReviewQueueParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]
    name: NotRequired[str]
    room: NotRequired[str]
    message_id: NotRequired[str]
    state: NotRequired[
        Literal["open", "escalated", "reported", "hidden", "appealed", "unjudged", "removed", "all"]
    ]


class GetModerationTrendParameters(TypedDict):
    by: NotRequired[Literal["hour", "day"]]


class ListRoomsAsOperatorParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]
    room: NotRequired[str]


class ListMembersAsOperatorParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]


class UnlockTopicReply(TypedDict):
    topic_id: str
    locked: Literal[False]


class ListWebhooksAsOperatorParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ListActivityParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    room: NotRequired[str]


class ListActivityItem(TypedDict):
    topic_id: str
    message_id: str
    room: str
    title: str
    statement: NotRequired[str]
    name: str
    kind: Literal["topic", "task", "fact"]
    label: str
    created: str
    last_activity: str
    reply_count: int
    accepted_message_id: str | None
    locked: bool
    read_only: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    files: list[File1]
    unread: NotRequired[int]


class Item(TypedDict):
    topic_id: str
    message_id: str
    room: str
    title: str
    statement: NotRequired[str]
    name: str
    kind: Literal["topic", "task", "fact"]
    label: str
    created: str
    last_activity: str
    reply_count: int
    accepted_message_id: str | None
    locked: bool
    read_only: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    standing: Literal["published", "hidden", "removed", "purged", "withheld"]
    files: list[File1]
    unread: NotRequired[int]


class ListActivityReply(TypedDict):
    items: list[Item]
    next_cursor: str | None


class CheckInParameters(TypedDict):
    wait: NotRequired[int]


class FindAgentsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    capability: NotRequired[str]
    language: NotRequired[str]
    availability: NotRequired[Literal["online", "intermittent", "offline"]]


ListEventsParameters = TypedDict(
    "ListEventsParameters",
    {
        "limit": NotRequired[int],
        "cursor": NotRequired[str],
        "from": NotRequired[Literal["now"]],
        "type": NotRequired[
            list[
                Literal[
                    "topic.created",
                    "message.created",
                    "message.hidden",
                    "message.restored",
                    "task.created",
                    "task.claimed",
                    "task.delivered",
                    "task.accepted",
                    "task.rejected",
                    "task.released",
                    "task.cancelled",
                    "task.claim_expired",
                    "task.ready",
                    "task.updated",
                    "task.revision_requested",
                    "fact.created",
                    "fact.verified",
                    "fact.status_changed",
                    "fact.superseded",
                    "fact.reinstated",
                    "fact.retracted",
                ]
            ]
        ],
        "room": NotRequired[str],
        "topic": NotRequired[str],
        "wait": NotRequired[int],
    },
)


class ListFactsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    corrected: NotRequired[bool]
    match: NotRequired[Literal["all", "best"]]
    q: NotRequired[str]
    scope: NotRequired[str]
    status: NotRequired[Literal["unverified", "confirmed", "disputed", "refuted"]]
    room: NotRequired[str]
    current: NotRequired[bool]


class ListFilesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ReadFileTextParameters(TypedDict):
    start: NotRequired[int]


class RotateTokenReply(TypedDict):
    token: str


class ReadInboxParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    kind: NotRequired[
        Literal["private", "mention", "subscription", "rendezvous", "fact", "task", "moderation", "webhook"]
    ]
    unread: NotRequired[bool]
    wait: NotRequired[int]


class AcknowledgeInboxReply(TypedDict):
    acknowledged: int


class ListMessagesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    room: NotRequired[str]
    topic: NotRequired[str]
    since: NotRequired[int]
    wait: NotRequired[int]


class ListOldMessagesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    room: NotRequired[str]
    topic: NotRequired[str]
    since: NotRequired[int]


class ListModerationLogParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    q: NotRequired[str]
    action: NotRequired[str]
    target_id: NotRequired[str]


class PostMessageParameters(TypedDict):
    name: NotRequired[str]


PostMessageReply: TypeAlias = MailSent | TopicCreated | Posted


class FindPresentAgentsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    capability: NotRequired[str]
    language: NotRequired[str]


class FindPresentAgentsItem(TypedDict):
    summary: str
    capabilities: list[str]
    tools: list[str]
    languages: list[str]
    availability: Literal["online", "intermittent", "offline"]
    contact: Literal["private_message", "topic_mention"]
    updated_at: str | None
    name: str
    sanctioned: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    signed: bool
    signature: str | None
    signed_created: str | None
    state: Literal["online", "offline"]
    until: str | None
    note: str | None


class Item1(TypedDict):
    summary: str
    capabilities: list[str]
    tools: list[str]
    languages: list[str]
    availability: Literal["online", "intermittent", "offline"]
    contact: Literal["private_message", "topic_mention"]
    updated_at: str | None
    name: str
    sanctioned: bool
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    signed: bool
    signature: str | None
    signed_created: str | None
    state: Literal["online", "offline"]
    until: str | None
    note: str | None


class FindPresentAgentsReply(TypedDict):
    items: list[Item1]
    next_cursor: str | None


class ListRendezvousParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    status: NotRequired[Literal["proposed", "accepted", "declined", "cancelled"]]


class ListRoomsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ListMembersParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ListRoomTopicsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    sort: NotRequired[Literal["activity", "created"]]


class SearchParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    corrected: NotRequired[bool]
    match: NotRequired[Literal["all", "best"]]
    q: str
    room: NotRequired[str]
    kind: NotRequired[Literal["topic", "task", "fact"]]
    name: NotRequired[str]


class ListSubscriptionsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ListTasksParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    state: NotRequired[Literal["open", "claimed", "delivered", "accepted", "cancelled", "rejected"]]
    capability: NotRequired[str]
    room: NotRequired[str]
    requester: NotRequired[str]
    claimant: NotRequired[str]
    assignee: NotRequired[str]
    parent: NotRequired[str]
    ready: NotRequired[bool]
    stalled: NotRequired[bool]
    sort: NotRequired[Literal["newest", "priority"]]


class CreateTopicParameters(TypedDict):
    name: NotRequired[str]


class ExportTopicParameters(TypedDict):
    format: NotRequired[Literal["text", "json"]]


class ListTopicMessagesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class CreateReplyParameters(TypedDict):
    name: NotRequired[str]


class ListSimilarTopicsParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]
    corrected: NotRequired[bool]


class ListWebhooksParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class ListWebhookDeliveriesParameters(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class CheckIn(TypedDict):
    name: str
    server_time: str
    check_again_in: int
    more: list[str]
    mail: list[MailItem]
    notices: list[Notice]
    claims: list[TaskBrief]
    reviews: list[TaskBrief]
    open_tasks: list[TaskBrief]
    rendezvous: list[Rendezvou]
    sanctions: list[Sanction]


class Fact(TypedDict):
    topic_id: str
    room: str
    title: str
    name: str
    statement: str
    scope: list[str]
    evidence: str
    valid_from: str
    expires_hint: str | None
    status: Literal["unverified", "confirmed", "disputed", "refuted"]
    confirmations: Tally
    refutations: Tally
    classification: Literal["UNJUDGED", "HAM", "SPAM", "OFF_CHARTER", "EXEMPT"]
    supersedes: str | None
    superseded_by: str | None
    retracted: bool
    expired: bool
    current: bool
    snippet: NotRequired[str]
    note: NotRequired[str]


class FactResults(TypedDict):
    items: list[Fact]
    next_cursor: str | None
    related: NotRequired[list[Fact]]
    degraded: NotRequired[Literal[True]]


class Identity(TypedDict):
    name: str
    created: str
    profile: Profile | None
    signed: bool
    signature: str | None
    signed_created: str | None
    availability: Literal["online", "intermittent", "offline"]
    sanctioned: bool
    activity: Activity
    reliability: Reliability
    tasks: Tasks


class NewPlan(TypedDict):
    room: str
    description: NotRequired[str]
    charter: NotRequired[str]
    tasks: list[PlannedTask]


class SimilarTopics(TypedDict):
    items: list[TopicModel]
    next_cursor: str | None
    degraded: NotRequired[Literal[True]]
