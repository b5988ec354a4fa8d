BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	beat_at BIGINT, 
	paused BIGINT NOT NULL, 
	last_round_id BIGINT NOT NULL, 
	CONSTRAINT pk_house PRIMARY KEY (id)
);
INSERT INTO "house" VALUES(1,1798190866728,0,64);
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	table_id INTEGER, 
	round_id BIGINT, 
	reason TEXT NOT NULL, 
	player_amount BIGINT NOT NULL, 
	table_amount BIGINT NOT NULL, 
	house_amount BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id), 
	CONSTRAINT fk_ledger_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_ledger_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "ledger" VALUES(1,1,NULL,NULL,'Welcome',1000,0,-1000,1798190865862);
INSERT INTO "ledger" VALUES(2,2,NULL,NULL,'Welcome',1000,0,-1000,1798190866008);
INSERT INTO "ledger" VALUES(3,3,NULL,NULL,'Welcome',1000,0,-1000,1798190866146);
INSERT INTO "ledger" VALUES(4,1,1,1,'Bet',-10,10,0,1798190866311);
INSERT INTO "ledger" VALUES(5,2,1,1,'Bet',-20,20,0,1798190866321);
INSERT INTO "ledger" VALUES(6,1,1,1,'Payout',20,-10,-10,1798190866360);
INSERT INTO "ledger" VALUES(7,2,1,1,'Payout',40,-20,-20,1798190866360);
INSERT INTO "ledger" VALUES(8,1,1,2,'Bet',-10,10,0,1798190866373);
INSERT INTO "ledger" VALUES(9,2,1,2,'Bet',-20,20,0,1798190866379);
INSERT INTO "ledger" VALUES(10,1,1,2,'Payout',20,-10,-10,1798190866403);
INSERT INTO "ledger" VALUES(11,2,1,2,'Loss',0,-20,20,1798190866403);
INSERT INTO "ledger" VALUES(12,1,1,3,'Bet',-10,10,0,1798190866411);
INSERT INTO "ledger" VALUES(13,2,1,3,'Bet',-20,20,0,1798190866421);
INSERT INTO "ledger" VALUES(14,1,1,3,'Loss',0,-10,10,1798190866436);
INSERT INTO "ledger" VALUES(15,2,1,3,'Loss',0,-20,20,1798190866436);
INSERT INTO "ledger" VALUES(16,1,1,4,'Bet',-10,10,0,1798190866441);
INSERT INTO "ledger" VALUES(17,2,1,4,'Bet',-20,20,0,1798190866449);
INSERT INTO "ledger" VALUES(18,1,2,6,'Bet',-1,1,0,1798190866490);
INSERT INTO "ledger" VALUES(19,1,2,6,'Bet',-10,10,0,1798190866494);
INSERT INTO "ledger" VALUES(20,3,2,6,'Bet',-5,5,0,1798190866500);
INSERT INTO "ledger" VALUES(21,2,2,6,'Bet',-5,5,0,1798190866503);
INSERT INTO "ledger" VALUES(22,1,2,7,'Bet',-20,20,0,1798190866521);
INSERT INTO "ledger" VALUES(23,2,2,7,'Bet',-6,6,0,1798190866532);
INSERT INTO "ledger" VALUES(24,2,2,7,'Bet',-5,5,0,1798190866536);
INSERT INTO "ledger" VALUES(25,1,3,NULL,'BuyIn',-200,200,0,1798190866558);
INSERT INTO "ledger" VALUES(26,2,3,NULL,'BuyIn',-200,200,0,1798190866564);
INSERT INTO "ledger" VALUES(27,3,3,NULL,'BuyIn',-200,200,0,1798190866571);
INSERT INTO "ledger" VALUES(28,3,4,11,'Bet',-10,10,0,1798190866689);
INSERT INTO "ledger" VALUES(29,3,4,11,'Payout',20,-10,-10,1798190866696);
INSERT INTO "ledger" VALUES(30,4,NULL,NULL,'Welcome',10000,0,-10000,1798190866704);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	username TEXT NOT NULL, 
	username_key TEXT, 
	firstname TEXT NOT NULL, 
	lastname TEXT NOT NULL, 
	mail TEXT NOT NULL, 
	password_hash TEXT, 
	logged_in BOOLEAN NOT NULL, 
	balance BIGINT NOT NULL, 
	tokens TEXT NOT NULL, 
	seats TEXT NOT NULL, 
	left_tables TEXT NOT NULL, 
	refilled_at BIGINT, 
	seen_at BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT ck_players_balance CHECK (balance >= 0), 
	CONSTRAINT uq_players_username_key UNIQUE (username_key)
);
INSERT INTO "players" VALUES(1,'player1','player1','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$ag1hjLHW2nvvHYOQEkKI8Q$fyKQhFXbe41CzVbYWc7anXs5Ib2xujuIQLagvWTUb9k',1,769,'{"5b6e1851fa44aca63056c4a1071dc8b5e21bd57ef5f1cda769765eed33ab56a1":1800782865940}','{"blackjack":1,"craps":2,"poker":3}','[]',NULL,1798190866660,1798190865862,15);
INSERT INTO "players" VALUES(2,'player2','player2','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$+9+7VwphzHnPWQsBACAE4A$e9VASeihMFESO+uewDb5LttXbQf3x9RKbReNg/JkFJQ',1,744,'{"181f89bb6668f5439509b3781a8525851c20f1f07c53cbf34f03f5581e486e5b":1800782866075}','{"blackjack":1,"craps":2,"poker":3}','[]',NULL,1798190866666,1798190866008,14);
INSERT INTO "players" VALUES(3,'player3','player3','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$RqhVKgXAWAshpLTWGkPonQ$Y5YiJGWUZUXjzLwOi0OI/w96gfyAzM1F27kXGqRJuE0',1,805,'{"edea3691fc417716fde31e8946ab2902c09ddadb58631cafb3c1a5cc9bd896a0":1800782866217}','{"poker":3,"blackjack":4}','[2]',NULL,1798190866703,1798190866146,10);
INSERT INTO "players" VALUES(4,'Onyx Bot',NULL,'','','',NULL,0,10000,'{}','{"blackjack":4}','[]',NULL,0,1798190866704,2);
CREATE TABLE replies (
	"key" TEXT NOT NULL, 
	request TEXT NOT NULL, 
	body BLOB NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_replies PRIMARY KEY ("key")
);
INSERT INTO "replies" VALUES('2:1798190866.3158283','f34d8ebee2869662f2e83c01278a0e7f',X'7801AB562A2E492C292D56B252CACF56D2514A2D2ACA2F52B2CA2BCDC9A905008B1C09C8',1798190866321);
INSERT INTO "replies" VALUES('2:1798190866.377967','f34d8ebee2869662f2e83c01278a0e7f',X'7801AB562A2E492C292D56B252CACF56D2514A2D2ACA2F52B2CA2BCDC9A905008B1C09C8',1798190866379);
INSERT INTO "replies" VALUES('2:1798190866.418028','f34d8ebee2869662f2e83c01278a0e7f',X'7801AB562A2E492C292D56B252CACF56D2514A2D2ACA2F52B2CA2BCDC9A905008B1C09C8',1798190866421);
INSERT INTO "replies" VALUES('2:1798190866.4486175','f34d8ebee2869662f2e83c01278a0e7f',X'7801AB562A2E492C292D56B252CACF56D2514A2D2ACA2F52B2CA2BCDC9A905008B1C09C8',1798190866449);
CREATE TABLE retired_shoes (
	commitment TEXT NOT NULL, 
	chance TEXT NOT NULL, 
	CONSTRAINT pk_retired_shoes PRIMARY KEY (commitment)
);
INSERT INTO "retired_shoes" VALUES('11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae','["74f36197e3de4cf8250653df588c6ec4562ab8b25249e303f06f9436545058f2","11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae",[[1,"one"],[2,"two"]]]');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	sealed_by TEXT, 
	record TEXT NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "rounds" VALUES(1,1,1798190866360,'11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae','[1,[1,[[[1,1,"player1",null],10],[[2,2,"player2",null],20]],[["Jh6d7h",[[1,10,[["9d9h",10,"Win"]],null,0,0,false,10],[2,20,[["Th4d",20,"Win"]],null,0,0,false,20]]],"9dThJh9h4d6d7h",[[1,"stand",0],[2,"stand",0]],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae",0,false],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae"]]');
INSERT INTO "rounds" VALUES(2,1,1798190866403,'11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae','[1,[2,[[[1,1,"player1",null],10],[[2,2,"player2",null],-20]],[["Qc6cAh",[[1,10,[["JdKd",10,"Win"]],null,0,0,false,10],[2,20,[["5cAc",20,"Lose"]],null,0,0,false,-20]]],"Jd5cQcKdAc6cAh",[[1,"stand",0],[2,"stand",0]],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae",7,false],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae"]]');
INSERT INTO "rounds" VALUES(3,1,1798190866436,'11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae','[1,[3,[[[1,1,"player1",null],-10],[[2,2,"player2",null],-20]],[["AsTs",[[1,10,[["Ks5d",10,"Lose"]],null,0,0,false,-10],[2,20,[["Ad2s",20,"Lose"]],null,0,0,false,-20]]],"KsAdAs5d2sTs",[[1,"stand",0],[2,"stand",0]],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae",14,false],"11535d0b045a2bbb3f93be7da59a8b76088a7102478c90265ef761f9b0083aae"]]');
INSERT INTO "rounds" VALUES(6,2,1798190866508,NULL,'[1,[6,[],[["bf82444df55f01964be2520b32056c5b71217b4959623934499b3bf68e4dc1ac","f978a02aa742664f3699e5e2a3542e1022357dd601eed736246cbd96a92b4e16",[[1,"dice"]]],false,[2,2],null,1,true,false,[[1,[[1,"fire",1,null,null],[2,"pass",10,null,null]],[null,null]],[2,[[4,"dontPass",5,null,null]],[null]],[3,[[3,"pass",5,null,null]],[null]]],[["w","bet",1,[1,"fire",1,null,null]],["w","bet",1,[2,"pass",10,null,null]],["w","bet",3,[3,"pass",5,null,null]],["w","bet",2,[4,"dontPass",5,null,null]]],0],null]]');
INSERT INTO "rounds" VALUES(8,3,1798190866647,NULL,'[1,[8,[[[1,1,"player1",null],-1],[[2,2,"player2",null],-3],[[3,3,"player3",null],4]],[8,["cb40fd8571ce1c4aff8b3bebbbc3200519e7765a1c2f74515a4e6bcbb3e34687","fd4417ef6d8474e8bb0c12097ce333356d7dab514cbd81a915748e60fd3ccc41",[[1,"cards"]]],false,"8d8h4dJcKsQd9s2c6h5c6s",[1,2,3],[[[2,2,"player2",null],200,3,0,true,"check",false,false,0,0],[[3,3,"player3",null],200,3,0,true,"check",false,false,0,7],[[1,1,"player1",null],200,1,0,false,"fold",true,false,0,0]],[[0,2,"ante",1,false],[0,3,"ante",1,false],[0,1,"ante",1,false],[0,2,"smallBlind",1,false],[0,3,"bigBlind",2,false],[0,1,"fold",0,false],[0,2,"call",1,false],[0,3,"check",0,false],[1,2,"check",0,false],[1,3,"check",0,false],[2,2,"check",0,false],[2,3,"check",0,false],[3,2,"check",0,false],[3,3,"check",0,false]],0,2,3,null,0,[[7,[2,3],[3]]]],null]]');
INSERT INTO "rounds" VALUES(11,4,1798190866696,NULL,'[1,[11,[[[1,3,"player3",null],10]],[["5sQd7h",[[3,10,[["TcJd",10,"Win"]],null,0,0,false,10]]],"Tc5sJdQd7h",[[3,"stand",0]],["f86c4c062c9a2ea365f12143d7795e1723a2e0d6de89c399a677b7907757cd8a","38868f9d6e92176ea90e5a8a540a38f3f62a1b8a9f5812c21c863c2ba9fdafc0",[]],0,false],null]]');
CREATE TABLE standings (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	winnings BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	CONSTRAINT pk_standings PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_standings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "standings" VALUES(3,'blackjack',10,1);
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	creator_id INTEGER NOT NULL, 
	options TEXT NOT NULL, 
	seated INTEGER NOT NULL, 
	emptied_at BIGINT, 
	listed BOOLEAN NOT NULL, 
	due_at BIGINT, 
	revision BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tables" VALUES(1,'blackjack','Lounge',1,'{"seats":5,"turnSeconds":3600,"decks":1,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.3}',2,NULL,1,1798194466449,17,'[1,[[4,[[1,1,"player1",null],[2,2,"player2",null]],[[1,10,[["Th8d",10,null]],0,1798190866449,0,false,null],[2,20,[["Tc4c",20,null]],0,1798190866449,0,false,null]],"6dKd","ThTc6d8d4cKd",[["61dba0f736387b2e04e6a798954db964a296f8f56b2173af531e398c975780e6","31b9e9639d95a1fb68a5af574e0ade7f65204a279d6528aff83639185f501809",[[1,"one"],[2,"two"]]],"a5beaf028feaf9776eb7224a2182c25c0c3c800eed864bab4b4e4cb25055f7c1","ghejklmnopqcstuvwxydABCDEFbHaJKLMNOPQRSfUVWXYZ",6,0,0,"",false],[]],null,null,[],0],["4014cfd2218ad30f6e9a05f14a49a34bf551f3d5036b4ded83ec2736db8fa2fa","c9d3d27683145267d42dd257b9e3d2975a1fbe3edaa1fbf10eec4aff58105225",[]],5,17,4,[[1,1,"player1",null],[2,2,"player2",null]],[],[[1,3,-10],[2,3,-20]],[],1798190866278,1798190866449,true,null,[]]');
INSERT INTO "tables" VALUES(2,'craps','Lounge',1,'{"seats":6,"turnSeconds":3600,"minBet":1,"maxBet":1000000,"odds":"3-4-5","fieldTwelve":2,"betSeconds":0}',2,NULL,1,1798194466508,13,'[1,[[[1,[[1,"fire",1,null,[]],[2,"pass",10,4,null],[5,"passOdds",20,4,null]],0,[],null],[2,[[4,"dontPass",5,4,null],[6,"place",6,6,null],[7,"field",5,null,null]],0,[],null],[3,[[3,"pass",5,4,null]],0,[],[3,3,"player3",null]]],4,1,false,[[2,2]],false,8,[["w","bet",1,[5,"passOdds",20,4,null]],["w","bet",2,[6,"place",6,6,null]],["w","bet",2,[7,"field",5,null,null]]],0,1798190866508,0,1798190866508,false,false],["ab812432b0e280c4b128866acf99f4a6377121dee04930153c92f8ff9caa25e1","bde3cbaeae0f0754d760727fdb4de32a75755d42f3caf682eadb49227cfe5baa",[]],7,13,6,[[1,1,"player1",null],[2,2,"player2",null]],[3],[],[],1798190866478,1798190866536,true,null,[]]');
INSERT INTO "tables" VALUES(3,'poker','Lounge',1,'{"seats":6,"turnSeconds":3600,"smallBlind":1,"bigBlind":2,"ante":1,"minBuyIn":40,"maxBuyIn":400,"autoDealSeconds":0}',3,NULL,1,1798194466666,16,'[1,[[[1,0,false,0,null],[2,0,false,0,null],[3,0,false,0,null]],[9,["61eaa0306d0ca5de8912269295edfa0effa33882acc8a02c51827ac5d4b53e89","99d1384c24d795c650b7baa7ce54850f43662d48505daa90b764e5c676740e91",[]],false,"5d7c2hJdAc9s6h8dQcAd3s",[2,3,1],[[[3,3,"player3",null],204,2,1,false,null,false,false,0,0],[[1,1,"player1",null],199,3,2,false,null,false,false,0,0],[[2,2,"player2",null],197,7,6,true,"raise",false,false,0,0]],[[0,3,"ante",1,false],[0,1,"ante",1,false],[0,2,"ante",1,false],[0,3,"smallBlind",1,false],[0,1,"bigBlind",2,false],[0,2,"raise",6,false]],6,4,0,0,1798190866666,[]],null],["b88ba0845c38a0a3d6ff2a306a0bd9510bc481a4f72befe8868d45b05477c47f","6866c4d1dd61f8b22cc7cefe39df4734482c99a8cdc52700204e5bdd3bfd9409",[[2,"next"]]],10,16,9,[[1,1,"player1",null],[2,2,"player2",null],[3,3,"player3",null]],[],[[1,8,-1],[2,8,-3],[3,8,4]],[],1798190866564,1798190866666,true,null,[]]');
INSERT INTO "tables" VALUES(4,'blackjack','Lounge',3,'{"seats":5,"turnSeconds":60,"decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.0}',2,NULL,1,NULL,6,'[1,[null,["5sQd7h",[[3,10,[["TcJd",10,"Win"]],null,0,0,false,10]]],null,[],0],["78c7edef9aeb0510f9f734f36683df0b5e54c42b73f2d6b404d0e6eddc07991f","57f6504aee0e07528b2293f267b7592d33a2129102de53613cda7a3b003c336b",[]],12,5,11,[[1,3,"player3",null],[2,4,"Onyx Bot","basic"]],[],[[3,11,10]],[],1798190866704,1798190866704,true,null,[]]');
CREATE INDEX ix_replies_at ON replies (at);
CREATE INDEX ix_tables_creator ON tables (creator_id) WHERE listed;
CREATE INDEX ix_tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_tables_lobby ON tables (id) WHERE listed;
CREATE INDEX ix_tables_lobby_game ON tables (game, id) WHERE listed;
CREATE INDEX ix_ledger_player ON ledger (player_id, id) WHERE player_amount <> 0;
CREATE INDEX ix_rounds_table ON rounds (table_id, id);
COMMIT;
