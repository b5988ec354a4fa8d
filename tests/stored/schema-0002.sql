BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	beat_at BIGINT, 
	paused BIGINT NOT NULL, 
	last_round_id BIGINT NOT NULL, 
	CONSTRAINT pk_house PRIMARY KEY (id)
);
INSERT INTO "house" VALUES(1,1798232514454,0,64);
CREATE TABLE leaderboard (
	player_id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	losses BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	CONSTRAINT pk_leaderboard PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_leaderboard_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "leaderboard" VALUES(1,'',-6,3);
INSERT INTO "leaderboard" VALUES(1,'blackjack',0,2);
INSERT INTO "leaderboard" VALUES(1,'poker',-6,1);
INSERT INTO "leaderboard" VALUES(2,'',2,1);
INSERT INTO "leaderboard" VALUES(2,'poker',2,1);
INSERT INTO "leaderboard" VALUES(3,'',2,1);
INSERT INTO "leaderboard" VALUES(3,'poker',2,1);
INSERT INTO "leaderboard" VALUES(4,'',2,1);
INSERT INTO "leaderboard" VALUES(4,'poker',2,1);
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
INSERT INTO "ledger" VALUES(1,1,NULL,NULL,'Welcome',1000,0,-1000,1798232513926);
INSERT INTO "ledger" VALUES(2,2,NULL,NULL,'Welcome',1000,0,-1000,1798232514005);
INSERT INTO "ledger" VALUES(3,3,NULL,NULL,'Welcome',1000,0,-1000,1798232514019);
INSERT INTO "ledger" VALUES(4,4,NULL,NULL,'Welcome',1000,0,-1000,1798232514032);
INSERT INTO "ledger" VALUES(5,1,1,1,'Bet',-10,10,0,1798232514061);
INSERT INTO "ledger" VALUES(6,1,1,1,'Loss',0,-10,10,1798232514075);
INSERT INTO "ledger" VALUES(7,1,1,2,'Bet',-10,10,0,1798232514080);
INSERT INTO "ledger" VALUES(8,1,1,2,'Payout',20,-10,-10,1798232514094);
INSERT INTO "ledger" VALUES(9,1,1,3,'Bet',-10,10,0,1798232514099);
INSERT INTO "ledger" VALUES(10,5,NULL,NULL,'Welcome',10000,0,-10000,1798232514139);
INSERT INTO "ledger" VALUES(11,2,2,5,'Bet',-10,10,0,1798232514147);
INSERT INTO "ledger" VALUES(12,2,2,5,'Bet',-10,10,0,1798232514151);
INSERT INTO "ledger" VALUES(13,3,2,5,'Bet',-5,5,0,1798232514165);
INSERT INTO "ledger" VALUES(14,1,3,NULL,'BuyIn',-200,200,0,1798232514180);
INSERT INTO "ledger" VALUES(15,2,3,NULL,'BuyIn',-200,200,0,1798232514187);
INSERT INTO "ledger" VALUES(16,3,3,NULL,'BuyIn',-200,200,0,1798232514191);
INSERT INTO "ledger" VALUES(17,4,3,NULL,'BuyIn',-200,200,0,1798232514199);
INSERT INTO "ledger" VALUES(18,2,3,NULL,'CashOut',188,-188,0,1798232514331);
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
	revision BIGINT NOT NULL, username_skeleton TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT ck_players_balance CHECK (balance >= 0), 
	CONSTRAINT uq_players_username_key UNIQUE (username_key)
);
INSERT INTO "players" VALUES(1,'player1','player1','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$wNhbi7EWIqRUai3F+F9LyQ$UB5k18qcos9uxV0LcMBgVUF0gV3dkr2+IVCriIEqFvw',1,790,'{"86aad2f2dfac90fe6617c3e82e850c5947029ba371be0f962eacff06d4e3edec":1800824513996}','{"blackjack":1,"poker":3}','[]',NULL,1798232514312,1798232513926,9,'playerl');
INSERT INTO "players" VALUES(2,'player2','player2','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$wNhbi7EWIqRUai3F+F9LyQ$UB5k18qcos9uxV0LcMBgVUF0gV3dkr2+IVCriIEqFvw',1,968,'{"978742d100a7844ed8013a7a15b0636b66279312bb6212d82150be912db9454b":1800824514013}','{"craps":2}','[]',NULL,1798232514329,1798232514005,9,'player2');
INSERT INTO "players" VALUES(3,'player3','player3','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$wNhbi7EWIqRUai3F+F9LyQ$UB5k18qcos9uxV0LcMBgVUF0gV3dkr2+IVCriIEqFvw',1,795,'{"374e61792d9648bdc4bc579a58d09f4e88b341c5beef96bb13ed547efac1faf0":1800824514027}','{"craps":2,"poker":3}','[]',NULL,1798232514286,1798232514019,6,'player3');
INSERT INTO "players" VALUES(4,'player4','player4','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$wNhbi7EWIqRUai3F+F9LyQ$UB5k18qcos9uxV0LcMBgVUF0gV3dkr2+IVCriIEqFvw',1,800,'{"d7d9bcc8f662d37cfb1fe87f68d263397f8ca2dd07f1552759976c0f27cbd1db":1800824514041}','{"poker":3}','[]',NULL,1798232514318,1798232514032,4,'player4');
INSERT INTO "players" VALUES(5,'Onyx Bot',NULL,'','','',NULL,0,10000,'{}','{}','[]',NULL,1798232514139,1798232514139,3,NULL);
CREATE TABLE replies (
	"key" TEXT NOT NULL, 
	request TEXT NOT NULL, 
	body BLOB NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_replies PRIMARY KEY ("key")
);
CREATE TABLE retired_shoes (
	commitment TEXT NOT NULL, 
	chance TEXT NOT NULL, 
	CONSTRAINT pk_retired_shoes PRIMARY KEY (commitment)
);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	sealed_by TEXT, 
	record TEXT NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "rounds" VALUES(1,1,1798232514075,NULL,'[1,[1,[[[1,1,"player1",null],-10]],[["TsQs",[[1,10,[["3hKs",10,"Lose"]],null,0,0,false,-10]]],"3hTsKsQs",[[1,"stand",0]],["f305731a7c4080cdf73c982d798f9a696875d37abdd2a352ab5b6e4c8a26f1b1","64d6364387b2960ef6575edc810f3c8d50b3798ddceb6c5a65fd82a50d89703c",[]],0,false],null]]');
INSERT INTO "rounds" VALUES(2,1,1798232514094,NULL,'[1,[2,[[[1,1,"player1",null],10]],[["3d6c2h4sAd9c",[[1,10,[["3s3h",10,"Win"]],null,0,0,false,10]]],"3s3d3h6c2h4sAd9c",[[1,"stand",0]],["f1f2ed25fa1d8fa5f0faca8585aed1faacb19f0f2b11168dbb8505d2bff75e05","7ec97e70d95768e559a58663ec414849f4ff00f1a38b184e1dc567cb2ebd0f75",[]],0,false],null]]');
INSERT INTO "rounds" VALUES(6,3,1798232514299,NULL,'[1,[6,[[[1,1,"player1",null],6],[[2,2,"player2",null],-2],[[3,3,"player3",null],-2],[[4,4,"player4",null],-2]],[6,["2977155b483693365c3772db211be7766d62f134c8a365027b8483875a7f08a8","dc55dd4f2d2db39948a4e5dd65deb2890fa69096aa7a6519218455b3ee2f51eb",[]],false,"Kh4h2hAs7d8c8hQcTs9dAd5c2d",[1,2,3],[[[2,2,"player2",null],200,2,0,true,"check",false,false,0,0],[[3,3,"player3",null],200,2,0,true,"check",false,false,0,0],[[4,4,"player4",null],200,2,0,true,"check",false,false,0,0],[[1,1,"player1",null],200,2,0,true,"check",false,false,0,8]],[[0,2,"smallBlind",1,false],[0,3,"bigBlind",2,false],[0,4,"call",2,false],[0,1,"call",2,false],[0,2,"call",1,false],[0,3,"check",0,false],[1,2,"check",0,false],[1,3,"check",0,false],[1,4,"check",0,false],[1,1,"check",0,false],[2,2,"check",0,false],[2,3,"check",0,false],[2,4,"check",0,false],[2,1,"check",0,false],[3,2,"check",0,false],[3,3,"check",0,false],[3,4,"check",0,false],[3,1,"check",0,false]],0,2,3,null,0,[[8,[2,3,4,1],[1]]],1798232514204,95],null]]');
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
INSERT INTO "tables" VALUES(1,'blackjack','Lounge',1,'{"seats":5,"turnSeconds":3600,"decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.0}',1,NULL,1,NULL,1000007,'[1,[[3,[[1,1,"player1",null]],[[1,10,[["5d8h",10,null]],0,1798232514099,0,false,null]],"5sQd","5d5s8hQd",[["08649072962fb37c8fe3beec86515694a4681aebfcf8b3ca1fadb9831730dc5b","cd55a478b370d7d1213061de680b8b77630576f7acc8191c52304785d700eebb",[]],"14ac85a505dbbb4c2114b44df4f4c50971da2e61bf005e405ea813c27feea9fb","efghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmaobqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOdQRSTUVWXYZabcdefghijklmnopqrstuvwxyzcBCDEFGHIJKLMNOPQRSTUVWXYZ",4,0,0,"",false,true],[]],null,null,[],0],["530c1cab33ce934ccca041063bd9f581c15947874f5d5cba435a413e7b4a44e4","9ee7e928fb7bf3969c4801549c27265b7a7061bfde75fdfad05ccab4be49e3a9",[]],4,1000007,3,[[1,1,"player1",null]],[],[[1,2,10]],[],1798232514056,1798232514099,true,null,[],[],[],[[[1,1798232514099]],[1],1798232514099]]');
INSERT INTO "tables" VALUES(2,'craps','Lounge',2,'{"seats":6,"turnSeconds":3600,"minBet":1,"maxBet":1000000,"odds":"3-4-5","fieldTwelve":2,"betSeconds":0}',2,NULL,1,1798232524139,1000008,'[1,[[[2,[[1,"field",10,null,null],[2,"pass",10,null,null]],0,[],null],[3,[[3,"field",5,null,null]],0,[],null]],null,2,true,[],false,4,[["w","bet",2,[1,"field",10,null,null]],["w","bet",2,[2,"pass",10,null,null]],["w","bet",3,[3,"field",5,null,null]]],0,1798232514121,0,0,false,false],["f749da0cf4fc13f0ae591e5883ebbf0551ff91bbad2aec5a65b4f69fc3122884","8c3182f85693771c463adc68eb31b9c16d9dd4c30566c2fea1c4a1fdda1077e1",[]],5,1000008,null,[[1,2,"player2",null],[2,3,"player3",null]],[],[],[],1798232514132,1798232514165,true,1798232524139,[],[2],[],[[[2,1798232514121],[3,1798232514132]],[],0]]');
INSERT INTO "tables" VALUES(3,'poker','Lounge',1,'{"seats":6,"turnSeconds":3600,"smallBlind":1,"bigBlind":2,"ante":0,"minBuyIn":40,"maxBuyIn":400,"autoDealSeconds":0}',3,NULL,1,1798236114326,1000027,'[1,[[[1,0,false,0,null,false,null],[3,0,false,0,null,false,null],[4,198,false,0,null,true,null]],[7,["3f338c230fa16e6cce6932930ec28e14f1579944a95aefb61e30adf7b8df9f52","544d44666317ea63dd7776ce2f172123a6f686ac73522e6b158b87a656e3fd83",[]],false,"5dQc7s2cKcThQhJdTs9c8c",[2,3,1],[[[3,3,"player3",null],198,1,1,false,null,false,false,0,0],[[1,1,"player1",null],206,2,2,false,null,false,false,0,0],[[2,2,"player2",null],198,10,10,true,"fold",true,true,0,0]],[[0,3,"smallBlind",1,false],[0,1,"bigBlind",2,false],[0,2,"raise",10,false],[0,2,"fold",0,true]],10,8,0,0,1798232514326,[],1798232514313,0],null,[[2,2,1798232514331,false]]],["3db28bede5dad37e5109f581c6289b680608192911a9cba18407a72b1766242d","0fdbb5cfe1e9c64e489104b1355f49111e60d7cbd45a93986e5c97ccb7845473",[]],8,1000027,7,[[1,1,"player1",null],[3,3,"player3",null],[4,4,"player4",null]],[],[[1,6,6],[3,6,-2],[4,6,-2]],[],1798232514187,1798232514326,true,null,[],[],[2],[[[1,1798232514313],[3,1798232514313],[4,1798232514299]],[3,1],1798232514313]]');
CREATE INDEX ix_replies_at ON replies (at);
CREATE INDEX ix_tables_creator ON tables (creator_id) WHERE listed;
CREATE INDEX ix_tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_tables_lobby ON tables (id) WHERE listed;
CREATE INDEX ix_tables_lobby_game ON tables (game, id) WHERE listed;
CREATE INDEX ix_ledger_player ON ledger (player_id, id) WHERE player_amount <> 0;
CREATE INDEX ix_rounds_table ON rounds (table_id, id);
CREATE INDEX ix_leaderboard_order ON leaderboard (board, losses, player_id);
CREATE UNIQUE INDEX ix_players_skeleton ON players (username_skeleton);
CREATE INDEX ix_players_idle_bots ON players (username) WHERE password_hash IS NULL AND seats = '{}' AND left_tables = '[]';
COMMIT;
