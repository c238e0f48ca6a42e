CREATE TABLE toolgen_approvals_version (version INTEGER NOT NULL PRIMARY KEY);
CREATE TABLE toolgen_approvals (
	id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
	revision BIGINT NOT NULL,
	waiting BOOLEAN NOT NULL,
	expires_ms BIGINT NOT NULL,
	data TEXT NOT NULL
);
CREATE INDEX toolgen_approvals_by_expiry ON toolgen_approvals (expires_ms, id);
CREATE INDEX toolgen_approvals_waiting ON toolgen_approvals (expires_ms, id) WHERE waiting;
