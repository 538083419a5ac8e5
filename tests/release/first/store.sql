CREATE TABLE state (
    epoch TEXT NOT NULL,  -- changes when a backup replaces the contents
    revision INTEGER NOT NULL,  -- grows with every write but a search's own bookkeeping
    paused INTEGER NOT NULL
);
CREATE TABLE fact (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    category TEXT NOT NULL,
    project TEXT NOT NULL DEFAULT '',
    trust REAL NOT NULL CHECK (trust BETWEEN 0 AND 1),
    pinned INTEGER NOT NULL DEFAULT 0,
    distrusted INTEGER NOT NULL DEFAULT 0,
    trashed_at REAL,
    version INTEGER NOT NULL DEFAULT 1,
    flags TEXT NOT NULL DEFAULT '',
    sliced_tags INTEGER NOT NULL DEFAULT 0,
    retrievals INTEGER NOT NULL DEFAULT 0,
    helpful INTEGER NOT NULL DEFAULT 0,
    learned_retrievals INTEGER NOT NULL DEFAULT 0,
    top_hits INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    asserted_at REAL NOT NULL,
    retrieved_at REAL,
    boosted_at REAL,
    decay_from REAL NOT NULL,
    idle_from REAL,
    settled_at REAL NOT NULL,
    digest INTEGER,  -- of the canonical content; NULL until the text is indexed
    model TEXT NOT NULL DEFAULT '',  -- the model that made its vectors
    compared INTEGER NOT NULL DEFAULT 0,  -- it has met its neighbours
    keywords TEXT NOT NULL DEFAULT '[]',
    tags TEXT NOT NULL,
    summary TEXT,
    content TEXT NOT NULL
);
CREATE TABLE run (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE history (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    version INTEGER NOT NULL,
    at REAL NOT NULL,
    cause TEXT NOT NULL,
    client TEXT NOT NULL,
    trust REAL NOT NULL,  -- after the change
    fields TEXT NOT NULL,  -- JSON: {field: [before, after]}
    run_id INTEGER
);
CREATE TABLE pair (
    low INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    high INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    kind TEXT NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0,
    demoted INTEGER,
    penalty REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (low, high)
) WITHOUT ROWID;
CREATE TABLE dismissal (
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (fact_id, kind)
) WITHOUT ROWID;
CREATE TABLE search_log (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    client TEXT NOT NULL,
    action TEXT NOT NULL,
    query TEXT NOT NULL,
    results TEXT NOT NULL  -- JSON: [{id, score}]
);
CREATE TABLE receipt (request TEXT PRIMARY KEY, at REAL NOT NULL, reply TEXT NOT NULL);
CREATE TABLE job (name TEXT PRIMARY KEY, ran_at REAL, error TEXT);
CREATE TABLE mention (
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (fact_id, key)
) WITHOUT ROWID;
CREATE TABLE synonym (
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- alias or translation
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    PRIMARY KEY (fact_id, kind, first, second)
) WITHOUT ROWID;
CREATE TABLE keyword_use (
    word TEXT NOT NULL,
    category TEXT NOT NULL,
    facts INTEGER NOT NULL,
    PRIMARY KEY (word, category)
) WITHOUT ROWID;
CREATE TABLE vector (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    model TEXT NOT NULL,
    pooled BLOB NOT NULL,
    tokens BLOB NOT NULL
);
CREATE TABLE facts (
               fact_id INTEGER PRIMARY KEY, content, category, tags, keywords, summary, trust_score,
               retrieval_count, helpful_count, last_retrieved_at, created_at, updated_at);
CREATE INDEX fact_by_digest ON fact (digest);
CREATE INDEX fact_by_model ON fact (model);
CREATE INDEX fact_by_trust ON fact (trust);
CREATE INDEX fact_uncompared ON fact (id) WHERE NOT compared;
CREATE INDEX fact_pinned ON fact (id) WHERE pinned;
CREATE UNIQUE INDEX history_by_fact ON history (fact_id, version);
CREATE INDEX history_by_run ON history (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX pair_by_high ON pair (high);
CREATE INDEX mention_by_key ON mention (key);
CREATE INDEX vector_by_fact ON vector (fact_id)
;
CREATE VIRTUAL TABLE fact_terms USING fts5 (
    body, rest, tags, keywords, tokenize = "ascii tokenchars '+#.-_/:@'"
);
CREATE VIRTUAL TABLE term_counts USING fts5vocab (fact_terms, row);
CREATE TRIGGER facts_moved BEFORE INSERT ON facts BEGIN SELECT raise(ABORT,
           'Not saved: this memory now belongs to the Mnemo app. Run `mnemo connect` to use it.');
           END;
INSERT INTO state VALUES ('9E6C66F497B234F7', 24, 0);
INSERT INTO fact VALUES (1, 'a08e0e02-3861-48dc-bd96-89427144a26e', 'workflow', '', 0.4, 0, 0, NULL, 2, '', 0, 0, 0, 0, 0, 1760000002.0, 1760000002.0, 1760000002.0, NULL, NULL, 1760000002.0, NULL, 1760000002.0, -7089277626093415072, '', 1, '["api", "staging", "port"]', 'api', NULL, 'The staging API port is 8041');
INSERT INTO fact VALUES (2, '75be23b9-1a4e-4411-9340-90d4c08f99da', 'workflow', '', 0.55, 0, 0, NULL, 2, '', 0, 0, 1, 0, 0, 1760000003.0, 1760000015.0, 1760000003.0, NULL, NULL, 1760000015.0, NULL, 1760000003.0, 5601818979827713150, '', 1, '["staging", "api", "port"]', '', NULL, 'The staging API port is 8052');
INSERT INTO fact VALUES (3, '58a880cd-3f12-433f-a5cf-4e3980827012', 'general', '', 0.44, 0, 0, NULL, 4, '', 0, 0, 0, 0, 0, 1760000004.0, 1760000004.0, 1760000004.0, NULL, NULL, 1760000004.0, NULL, 1763801604.0, 2471871120104553171, '', 1, '["build", "timeout", "seconds"]', '', NULL, 'The build timeout is 30 seconds');
INSERT INTO fact VALUES (4, '35ad4c85-926f-4cbc-a81b-5be0efee460f', 'general', '', 0.44, 0, 0, NULL, 2, '', 0, 0, 0, 0, 0, 1760000005.0, 1760000005.0, 1760000005.0, NULL, NULL, 1760000005.0, NULL, 1763801605.0, 6815739409550527694, '', 1, '["build", "timeout", "seconds"]', '', NULL, 'The build timeout is 90 seconds');
INSERT INTO fact VALUES (5, 'd77e4c39-8ae4-44ee-9eac-1478f5289602', 'general', '/srv/code/shop', 0.44, 0, 0, NULL, 3, '', 0, 0, 0, 0, 0, 1760000007.0, 1760000008.0, 1760000008.0, NULL, NULL, 1760000008.0, NULL, 1763801608.0, -6586552895113714732, '', 1, '["sessions", "cached", "valkey"]', '', 'Session store', 'Sessions are cached in Valkey');
INSERT INTO fact VALUES (6, '9f36bde7-97d1-45fc-b301-d6993f39dfda', 'general', '', 0.5, 1, 0, NULL, 2, '', 0, 0, 0, 0, 0, 1760000009.0, 1760000010.0, 1760000009.0, NULL, NULL, 1760000010.0, NULL, 1760000009.0, 2617356588257589362, '', 1, '["发布", "测试"]', '', NULL, '发布前先跑测试');
INSERT INTO fact VALUES (7, '4b55a172-93e5-495f-b267-08e1f75527bf', 'general', '', 0.5, 0, 0, 1760000012.0, 2, '', 0, 0, 0, 0, 0, 1760000011.0, 1760000011.0, 1760000011.0, NULL, NULL, 1760000011.0, NULL, 1760000011.0, -1452913652412371476, '', 1, '["green", "tea"]', '', NULL, 'Likes green tea');
INSERT INTO fact VALUES (8, '56cdfc42-7fe4-4a40-b3bf-57626bf60e1d', 'general', '', 0.14, 0, 1, NULL, 5, '', 0, 0, 0, 0, 0, 1760000012.0, 1760000018.0, 1760000012.0, NULL, NULL, 1760000012.0, NULL, 1763801612.0, 8636311122309917358, '', 1, '["drinks", "coffee"]', '', NULL, 'Drinks coffee');
INSERT INTO fact VALUES (9, '5df7d84b-e3cc-4245-90c9-5ed5b9818c38', 'general', '', 0.44, 0, 0, NULL, 2, 'email', 0, 0, 0, 0, 0, 1760000013.0, 1760000013.0, 1760000013.0, NULL, NULL, 1760000013.0, NULL, 1763801613.0, -7679419047149015272, '', 1, '["mail", "goes", "ops@example.org"]', '', NULL, 'Mail goes to ops@example.org');
INSERT INTO fact VALUES (10, 'b25f4e16-3c4f-4c5d-bc9c-a69236163f6f', 'general', '', 0.44, 0, 0, NULL, 2, '', 0, 0, 0, 0, 0, 1760000022.0, 1760000022.0, 0.0, NULL, NULL, 1760000022.0, NULL, 1763801622.0, 5157874603801743496, '', 1, '["billing", "invoices", "sent", "monthly"]', 'Billing', NULL, 'Invoices are sent monthly');
INSERT INTO run VALUES (1, 'import', 'notes.md', 1760000021.0, 0);
INSERT INTO run VALUES (2, 'learn', '', 1764320025.0, 0);
INSERT INTO history VALUES (1, 1, 1, 1760000002.0, 'added', 'codex', 0.5, '{}', NULL);
INSERT INTO history VALUES (2, 2, 1, 1760000003.0, 'added', 'codex', 0.5, '{}', NULL);
INSERT INTO history VALUES (3, 1, 2, 1760000003.0, 'contradicted', 'codex', 0.4, '{"trust": [0.5, 0.4]}', NULL);
INSERT INTO history VALUES (4, 3, 1, 1760000004.0, 'added', 'python', 0.5, '{}', NULL);
INSERT INTO history VALUES (5, 4, 1, 1760000005.0, 'added', 'python', 0.5, '{}', NULL);
INSERT INTO history VALUES (6, 3, 2, 1760000005.0, 'contradicted', 'python', 0.4, '{"trust": [0.5, 0.4]}', NULL);
INSERT INTO history VALUES (7, 3, 3, 1760000006.0, 'conflict settled', 'app', 0.5, '{"trust": [0.4, 0.5]}', NULL);
INSERT INTO history VALUES (8, 5, 1, 1760000007.0, 'added', 'codex', 0.5, '{}', NULL);
INSERT INTO history VALUES (9, 5, 2, 1760000008.0, 'updated', 'codex', 0.5, '{"content": ["Sessions are cached in Redis", "Sessions are cached in Valkey"], "summary": [null, "Session store"]}', NULL);
INSERT INTO history VALUES (10, 6, 1, 1760000009.0, 'added', 'python', 0.5, '{}', NULL);
INSERT INTO history VALUES (11, 6, 2, 1760000010.0, 'updated', 'python', 0.5, '{"pinned": [false, true]}', NULL);
INSERT INTO history VALUES (12, 7, 1, 1760000011.0, 'added', 'python', 0.5, '{}', NULL);
INSERT INTO history VALUES (13, 7, 2, 1760000012.0, 'superseded', 'codex', 0.5, '{"trashed_at": [null, 1760000012.0]}', NULL);
INSERT INTO history VALUES (14, 8, 1, 1760000012.0, 'added', 'codex', 0.5, '{}', NULL);
INSERT INTO history VALUES (15, 9, 1, 1760000013.0, 'added', 'python', 0.5, '{}', NULL);
INSERT INTO history VALUES (16, 2, 2, 1760000015.0, 'helpful', 'codex', 0.55, '{"trust": [0.5, 0.55]}', NULL);
INSERT INTO history VALUES (17, 8, 2, 1760000016.0, 'unhelpful', 'codex', 0.4, '{"trust": [0.5, 0.4]}', NULL);
INSERT INTO history VALUES (18, 8, 3, 1760000017.0, 'unhelpful', 'codex', 0.3, '{"trust": [0.4, 0.3]}', NULL);
INSERT INTO history VALUES (19, 8, 4, 1760000018.0, 'unhelpful', 'codex', 0.2, '{"trust": [0.3, 0.2], "distrusted": [false, true]}', NULL);
INSERT INTO history VALUES (20, 10, 1, 1760000022.0, 'imported', 'python', 0.5, '{}', 1);
INSERT INTO history VALUES (22, 10, 2, 1764320025.0, 'decayed', 'mnemo', 0.44, '{"trust": [0.5, 0.44]}', 2);
INSERT INTO history VALUES (23, 9, 2, 1764320025.0, 'decayed', 'mnemo', 0.44, '{"trust": [0.5, 0.44]}', 2);
INSERT INTO history VALUES (24, 8, 5, 1764320025.0, 'decayed', 'mnemo', 0.14, '{"trust": [0.2, 0.14]}', 2);
INSERT INTO history VALUES (25, 5, 3, 1764320025.0, 'decayed', 'mnemo', 0.44, '{"trust": [0.5, 0.44]}', 2);
INSERT INTO history VALUES (26, 4, 2, 1764320025.0, 'decayed', 'mnemo', 0.44, '{"trust": [0.5, 0.44]}', 2);
INSERT INTO history VALUES (27, 3, 4, 1764320025.0, 'decayed', 'mnemo', 0.44, '{"trust": [0.5, 0.44]}', 2);
INSERT INTO pair VALUES (1, 2, 'conflict', 0, 1, 9.99999999999999777955e-02);
INSERT INTO pair VALUES (3, 4, 'conflict', 1, 3, 0.0);
INSERT INTO dismissal VALUES (9, 'flagged');
INSERT INTO job VALUES ('learn', 1764320026.0, NULL);
INSERT INTO mention VALUES (1, 'api', 'API');
INSERT INTO mention VALUES (2, 'api', 'API');
INSERT INTO mention VALUES (5, 'valkey', 'Valkey');
INSERT INTO mention VALUES (9, 'mail', 'Mail');
INSERT INTO mention VALUES (9, 'ops@example.org', 'ops@example.org');
INSERT INTO mention VALUES (10, 'invoices', 'Invoices');
INSERT INTO keyword_use VALUES ('api', 'workflow', 2);
INSERT INTO keyword_use VALUES ('billing', 'general', 1);
INSERT INTO keyword_use VALUES ('build', 'general', 2);
INSERT INTO keyword_use VALUES ('cached', 'general', 1);
INSERT INTO keyword_use VALUES ('coffee', 'general', 1);
INSERT INTO keyword_use VALUES ('drinks', 'general', 1);
INSERT INTO keyword_use VALUES ('goes', 'general', 1);
INSERT INTO keyword_use VALUES ('green', 'general', 1);
INSERT INTO keyword_use VALUES ('invoices', 'general', 1);
INSERT INTO keyword_use VALUES ('mail', 'general', 1);
INSERT INTO keyword_use VALUES ('monthly', 'general', 1);
INSERT INTO keyword_use VALUES ('ops@example.org', 'general', 1);
INSERT INTO keyword_use VALUES ('port', 'workflow', 2);
INSERT INTO keyword_use VALUES ('seconds', 'general', 2);
INSERT INTO keyword_use VALUES ('sent', 'general', 1);
INSERT INTO keyword_use VALUES ('sessions', 'general', 1);
INSERT INTO keyword_use VALUES ('staging', 'workflow', 2);
INSERT INTO keyword_use VALUES ('tea', 'general', 1);
INSERT INTO keyword_use VALUES ('timeout', 'general', 2);
INSERT INTO keyword_use VALUES ('valkey', 'general', 1);
INSERT INTO keyword_use VALUES ('发布', 'general', 1);
INSERT INTO keyword_use VALUES ('测试', 'general', 1);
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (1, 'the stage api port is 8041', '', 'api', 'api stage port');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (2, 'the stage api port is 8052', '', '', 'stage api port');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (3, 'the build timeout is 30 second', '', '', 'build timeout second');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (4, 'the build timeout is 90 second', '', '', 'build timeout second');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (5, 'session store', 'session are cach in valkey', '', 'session cach valkey');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (6, '发 布 前 先 跑 测 试 发布 布前 前先 先跑 跑测 测试', '', '', '发 布 发布 测 试 测试');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (7, 'like green tea', '', '', 'green tea');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (8, 'drink coffe', '', '', 'drink coffe');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (9, 'mail goe to ops@example.org op exampl org', '', '', 'mail goe ops@example.org op exampl org');
INSERT INTO fact_terms (rowid, body, rest, tags, keywords) VALUES (10, 'invoic are sent month', '', 'bill', 'bill invoic sent month');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('fact', 11);
INSERT INTO sqlite_sequence VALUES ('history', 27);
INSERT INTO sqlite_sequence VALUES ('run', 2);
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;
