BEGIN TRANSACTION;
CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        public_key BLOB
    );
INSERT INTO "accounts" VALUES(1,'ana','ana',X'616E61');
INSERT INTO "accounts" VALUES(2,'bo','bo',X'626F');
CREATE TABLE deals (id TEXT PRIMARY KEY, body BLOB NOT NULL);
INSERT INTO "deals" VALUES('d32ae1cecd61412e32d3457fd93b0f2d',X'7801B550DB6AC3300C7DDF57183DE761DD3A18FB9550821BCB8DC1B53A59699785FEFB24A7FD8481393EBA583A3E2B1CC973802FD7F710A173C006B4C1A1733D2CC693011A5468D96C3C181403D9B2DE786B6B63100EDA0C3C67ACBA6285E2CFA804AAF8126CAF5603D691D34512152BE115797137E2E0EA488CD54562E77376B7895C4C25B824F6AEA6DF366BFFB36F218E5482ADD97DBE5A792216ACA289770D2F948AD4E1B80C19CB49264DF7BBCEE979EBACE143F9CEC43E1A2FC8439C5926BD338A20EB8B6DAEE7544E1A01FA71B2D593AFC3F7AC19E1191F31D32C262FFA5CF17E7F59C1BE64F27AFDB16FF6454E589A071BCBCDEAC8A4AA758C0A6D454ECF6B7336A9635617B606D33CD2F9DCDCFB87D9CF8FF487FB1F712CA3F8');
INSERT INTO "deals" VALUES('9291e06454eec767f8e4a98242d870c1',X'7801B550DB4EC3300C7DE72BA23CF781C19010BF524D559A386BA42C1EB60B8C69FF8E9D6E9F80549D1C5F7A7CECAB9F3150F21F6E1C7DF683F364801B1C0637FA8BF1620006EC7BB61A4F06CD40B66C30DEDBBA0CF883367B5A2BB08EB8FA164EA0C4C71A984BEC1AC091CA590A36AB04F78D949C2C411CC31750A82E97961C47246097915CC31953B7C5E5B7EBED7FF6A6C510B1251BB57B7FB678411260D1C4AB86672C4D789A2F5385769445D3E36E70FABD0CD6F0A67C6786EF8D67A029AF248BBE154480F48F4D375069478D7C0C2D42659BBE049E3E574D0AAD708F09573187395486DBEDE9EA6D3D7338FA04A15F315381D64FB9B1DA57CB846A5C65D46B2F52793CDB814BD2A36A5DC81ACC76C4D3A95FF11FB41F8B8C87DB1FC745A6D1');
CREATE TABLE endings (
        number INTEGER PRIMARY KEY,
        round INTEGER NOT NULL UNIQUE,
        ended_at REAL NOT NULL,
        summary TEXT NOT NULL,
        daily TEXT,
        player_count INTEGER NOT NULL,
        standings TEXT NOT NULL
    );
INSERT INTO "endings" VALUES(1,5936404432229638,1.79820056617315387724e+09,'standard, 4x4, 3:00',NULL,2,'[{"name":"ana","score":3,"place":1,"bot":null},{"name":"bo","score":1,"place":2,"bot":null}]');
CREATE TABLE identity (server_id TEXT NOT NULL, daily_secret TEXT NOT NULL);
INSERT INTO "identity" VALUES('99697a69e2d10b61d3bd811ece1ca31d','50a35e219ccf360829b5a08a85a6cc06');
CREATE TABLE log (
        address TEXT NOT NULL,
        batch INTEGER NOT NULL,
        events TEXT NOT NULL,
        PRIMARY KEY (address, batch)
    );
INSERT INTO "log" VALUES('table 1',1,'[[5936404432229638,0,{"at":0.0,"player":"ana","joins":{"handicap":"","bot":"","account":1}}],[5936404432229638,1,{"at":0.0,"player":"bo","joins":{"handicap":"","bot":"","account":2}}],[5936404432229638,2,{"at":0.0,"player":"ana","word":"friend","points":3,"id":null}],[5936404432229638,3,{"at":0.0,"player":"bo","word":"rid","points":1,"id":null}],[1790346428574162,0,{"at":0.0,"player":"ana","joins":{"handicap":"","bot":"","account":1}}],[1790346428574162,1,{"at":0.0,"player":"bo","joins":{"handicap":"","bot":"","account":2}}],[1790346428574162,2,{"at":0.0,"player":"Owl","joins":{"handicap":"","bot":"medium","account":null}}],[1790346428574162,3,{"at":0.0,"player":"ana","word":"trend","points":2,"id":null}],[1790346428574162,4,{"at":0.0,"player":"bo","hint":"friendly"}],[1790346428574162,5,{"at":20.03,"player":"Owl","word":"rid","points":1,"id":null}],[1790346428574162,6,{"at":44.969,"player":"Owl","word":"deal","points":1,"id":null}]]');
CREATE TABLE plays (
        account INTEGER NOT NULL,
        ending INTEGER NOT NULL,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        percent REAL NOT NULL,
        best TEXT NOT NULL,
        place INTEGER,
        won INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        daily TEXT,
        details TEXT NOT NULL,
        PRIMARY KEY (account, ending)
    );
INSERT INTO "plays" VALUES(1,1,'boggle',3,1.11111111111111107165e+01,'friend',1,1,1,NULL,'{"found":["friend"],"missed":["deal","friendly","frost","lend","rid","ride","rides","trend"]}');
INSERT INTO "plays" VALUES(2,1,'boggle',1,1.11111111111111107165e+01,'rid',2,0,1,NULL,'{"found":["rid"],"missed":["deal","friend","friendly","frost","lend","ride","rides","trend"]}');
CREATE TABLE rooms (
        address TEXT NOT NULL,
        key TEXT NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (address, key)
    );
INSERT INTO "rooms" VALUES('table 1','den','{"name":"den","game":"boggle","origin":"74aefd7a1c927cf4","settings":{"game":{"rules":"classic","hints":"on","board":""},"room":{"rounds":null,"lockable":true,"lock":"507f2ed5fb8a8307:343e025890071127196ff58b81a2b278bde4e5b54d495c45cde5d7bb1197ce3b","private":false,"payer":"home"}},"players_needed":1,"match":{"rules_name":"classic","rounds":null,"started":1,"totals":{}},"current":1790346428574162,"rounds":[{"id":5936404432229638,"started":1000.0,"stopped_at":0.0,"closing":{"number":1,"totals":{"ana":3,"bo":1},"match":{"rounds":null,"over":false,"leaders":["ana"]}}},{"id":1790346428574162,"started":1000.125,"stopped_at":0.0,"closing":null}],"seats":[{"name":"ana","token":"5DbuTnma7UxbuqJf2T3zG5LqzMrJ69tXY2jmCf-TqzE","owner":1,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5936404432229638},{"name":"bo","token":"7J8j_Wb7RdJrZi-Pj8Le5DZSUr7iMrcUABYucUZv3pY","owner":2,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5936404432229638},{"name":"Owl","token":"Yc8hVYQH36_oXS_5515Kk9uV_vD_IQB4mJG4nXE3esE","owner":null,"counts":false,"status":"playing","bot":"medium","handicap":"","has_played":false,"is_present":false,"is_on_results":false,"last_round":null}],"departed":[]}');
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        deal TEXT NOT NULL,
        setup TEXT NOT NULL,
        events TEXT
    );
INSERT INTO "rounds" VALUES(1790346428574162,'boggle','9291e06454eec767f8e4a98242d870c1','{"seed":14037279428536751483,"hints":true,"occasion":null}',NULL);
INSERT INTO "rounds" VALUES(5936404432229638,'boggle','d32ae1cecd61412e32d3457fd93b0f2d','{"seed":14799178230035213023,"hints":false,"occasion":null}','[{"at":0.0,"player":"ana","joins":{"handicap":"","bot":"","account":1}},{"at":0.0,"player":"bo","joins":{"handicap":"","bot":"","account":2}},{"at":0.0,"player":"ana","word":"friend","points":3,"id":null},{"at":0.0,"player":"bo","word":"rid","points":1,"id":null}]');
CREATE TABLE servers (
        address TEXT PRIMARY KEY,
        clock REAL NOT NULL,
        seen_at REAL NOT NULL,
        kept_seconds REAL NOT NULL
    );
INSERT INTO "servers" VALUES('table 1',1050.125,1.79820056617315387724e+09,0.0);
CREATE INDEX accounts_by_key ON accounts (public_key);
CREATE INDEX plays_by_ending ON plays (ending);
CREATE INDEX ranked_plays ON plays (game, account, won, percent) WHERE ranked;
CREATE UNIQUE INDEX daily_tries ON plays (daily, account) WHERE daily IS NOT NULL;
COMMIT;
PRAGMA application_id = 1312976743;
PRAGMA user_version = 1;
