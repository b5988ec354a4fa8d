BEGIN TRANSACTION;
CREATE TABLE admin_log (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	action TEXT NOT NULL, 
	player_id BIGINT, 
	table_id BIGINT, 
	amount BIGINT, 
	note TEXT, 
	CONSTRAINT pk_admin_log PRIMARY KEY (id)
);
INSERT INTO "admin_log" VALUES(1,1798577692963,'erase',4,NULL,NULL,NULL);
INSERT INTO "admin_log" VALUES(2,1798577693100,'coins',1,NULL,50,'A prize');
INSERT INTO "admin_log" VALUES(3,1798577693124,'create',5,NULL,NULL,NULL);
INSERT INTO "admin_log" VALUES(4,1798577693135,'reset',NULL,NULL,NULL,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE counters (
	player_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (player_id, game, name)
)
 WITHOUT ROWID

;
INSERT INTO "counters" VALUES(1,'poker','passed',1);
INSERT INTO "counters" VALUES(1,'poker','rounds',1);
INSERT INTO "counters" VALUES(2,'poker','big_blind_millionths',500000);
INSERT INTO "counters" VALUES(2,'poker','big_blinds',-1);
INSERT INTO "counters" VALUES(2,'poker','passed',1);
INSERT INTO "counters" VALUES(2,'poker','rounds',1);
INSERT INTO "counters" VALUES(2,'poker','win',-1);
INSERT INTO "counters" VALUES(3,'poker','big_blind_millionths',500000);
INSERT INTO "counters" VALUES(3,'poker','rounds',1);
INSERT INTO "counters" VALUES(3,'poker','win',1);
INSERT INTO "counters" VALUES(4,'poker','passed',1);
INSERT INTO "counters" VALUES(4,'poker','rounds',1);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	last_seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES(1,1,2,1798577692875,'[1,1798577692875,[["Joined",1,null,{"Seat":1,"Username":"player1","Bot":false},null],["BuyIn",1,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(2,1,4,1798577692880,'[1,1798577692880,[["Joined",2,null,{"Seat":2,"Username":"player2","Bot":false},null],["BuyIn",2,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(3,1,6,1798577692892,'[1,1798577692892,[["Joined",3,null,{"Seat":3,"Username":"player3","Bot":false},null],["BuyIn",3,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(4,1,8,1798577692902,'[1,1798577692902,[["Joined",4,null,{"Seat":4,"Username":"Deleted player 4","Bot":false},null],["BuyIn",4,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(5,1,21,1798577692909,'[1,1798577692909,[["Move",1,1,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,1,{"Button":1,"SmallBlindSeat":2,"BigBlindSeat":3},null],["Move",2,1,{"Action":"smallBlind","Coins":1,"By":"House","Stack":199,"Missed":null},null],["Move",3,1,{"Action":"bigBlind","Coins":2,"By":"House","Stack":198,"Missed":false},null],["Card",2,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":9,"Art":"Number","Code":"9h"}}],["Card",3,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":10,"Art":"Queen","Code":"Qc"}}],["Card",4,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":7,"Art":"Number","Code":"7d"}}],["Card",1,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"King","Code":"Ks"}}],["Card",2,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":8,"Art":"Number","Code":"8h"}}],["Card",3,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":2,"Art":"Number","Code":"2s"}}],["Card",4,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":8,"Art":"Number","Code":"8d"}}],["Card",1,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":8,"Art":"Number","Code":"8c"}}],["ToAct",4,1,{"CurrentBet":2,"ToCall":2},null]]]');
INSERT INTO "events" VALUES(6,1,23,1798577692914,'[1,1798577692914,[["Move",4,1,{"Action":"fold","Coins":0,"By":"Player","Stack":200,"Missed":null},null],["ToAct",1,1,{"CurrentBet":2,"ToCall":2},null]]]');
INSERT INTO "events" VALUES(7,1,25,1798577692925,'[1,1798577692925,[["Move",1,1,{"Action":"fold","Coins":0,"By":"Player","Stack":200,"Missed":null},null],["ToAct",2,1,{"CurrentBet":2,"ToCall":1},null]]]');
INSERT INTO "events" VALUES(8,1,32,1798577692931,'[1,1798577692931,[["Move",2,1,{"Action":"fold","Coins":0,"By":"Player","Stack":199,"Missed":null},null],["Refund",3,1,{"Coins":1,"Reason":"Uncalled"},null],["Payout",2,1,{"WinMoney":-1,"PotIndex":0,"Outcome":"Fold","Coins":0,"Hand":null},null],["Payout",3,1,{"WinMoney":1,"PotIndex":0,"Outcome":"Win","Coins":2,"Hand":null},null],["Payout",4,1,{"WinMoney":0,"PotIndex":0,"Outcome":"Fold","Coins":0,"Hand":null},null],["Payout",1,1,{"WinMoney":0,"PotIndex":0,"Outcome":"Fold","Coins":0,"Hand":null},null],["RoundEnded",null,1,{},null]]]');
INSERT INTO "events" VALUES(9,1,33,1798577692945,'[1,1798577692945,[["Chat",4,null,{"Username":"Deleted player 4","Text":""},null]]]');
INSERT INTO "events" VALUES(10,1,34,1798577692952,'[1,1798577692952,[["Chat",2,null,{"Username":"player2","Text":"Good luck"},null]]]');
INSERT INTO "events" VALUES(11,1,36,1798577692963,'[1,1798577692963,[["Left",4,null,{"Seat":4,"Username":"Deleted player 4","Bot":false,"Reason":"Removed"},null],["CashOut",4,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(12,2,1,1798577693159,'[1,1798577693159,[["Joined",2,null,{"Seat":1,"Username":"player2","Bot":false},null]]]');
INSERT INTO "events" VALUES(13,2,3,1798577693167,'[1,1798577693167,[["Closed",null,null,{},null],["Left",2,null,{"Seat":1,"Username":"player2","Bot":false,"Reason":"Closed"},null]]]');
INSERT INTO "events" VALUES(14,1,47,1798577693174,'[1,1798577693174,[["Move",1,2,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,2,{"Button":2,"SmallBlindSeat":3,"BigBlindSeat":1},null],["Move",3,2,{"Action":"smallBlind","Coins":1,"By":"House","Stack":200,"Missed":null},null],["Move",1,2,{"Action":"bigBlind","Coins":2,"By":"House","Stack":198,"Missed":false},null],["Card",3,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":3,"Art":"Number","Code":"3d"}}],["Card",1,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":9,"Art":"Number","Code":"9h"}}],["Card",2,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":6,"Art":"Number","Code":"6h"}}],["Card",3,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":8,"Art":"Number","Code":"8h"}}],["Card",1,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":2,"Art":"Number","Code":"2c"}}],["Card",2,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":10,"Art":"Queen","Code":"Qc"}}],["ToAct",2,2,{"CurrentBet":2,"ToCall":2},null]]]');
INSERT INTO "events" VALUES(15,1,48,1798577693183,'[1,1798577693183,[["Muted",3,null,{},null]]]');
INSERT INTO "events" VALUES(16,1,49,1798577693191,'[1,1798577693191,[["Kicked",3,null,{"Banned":true},null]]]');
INSERT INTO "events" VALUES(17,1,50,1798577693199,'[1,1798577693199,[["Paused",null,null,{},null]]]');
INSERT INTO "events" VALUES(18,1,51,1798577693207,'[1,1798577693207,[["NewHost",2,null,{},null]]]');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	beat_at BIGINT, 
	paused BIGINT NOT NULL, 
	last_round_id BIGINT NOT NULL, 
	CONSTRAINT pk_house PRIMARY KEY (id)
);
INSERT INTO "house" VALUES(1,1798577693119,0,64);
CREATE TABLE jobs (
	name TEXT NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (name)
);
INSERT INTO "jobs" VALUES('season','[2,null]');
CREATE TABLE leaderboard (
	player_id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	losses BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	CONSTRAINT pk_leaderboard PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_leaderboard_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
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
INSERT INTO "ledger" VALUES(1,1,NULL,NULL,'Welcome',1000,0,-1000,1798577692733);
INSERT INTO "ledger" VALUES(2,2,NULL,NULL,'Welcome',1000,0,-1000,1798577692800);
INSERT INTO "ledger" VALUES(3,3,NULL,NULL,'Welcome',1000,0,-1000,1798577692823);
INSERT INTO "ledger" VALUES(4,4,NULL,NULL,'Welcome',1000,0,-1000,1798577692838);
INSERT INTO "ledger" VALUES(5,1,1,NULL,'BuyIn',-200,200,0,1798577692875);
INSERT INTO "ledger" VALUES(6,2,1,NULL,'BuyIn',-200,200,0,1798577692880);
INSERT INTO "ledger" VALUES(7,3,1,NULL,'BuyIn',-200,200,0,1798577692892);
INSERT INTO "ledger" VALUES(8,4,1,NULL,'BuyIn',-200,200,0,1798577692902);
INSERT INTO "ledger" VALUES(9,4,1,NULL,'CashOut',200,-200,0,1798577692963);
INSERT INTO "ledger" VALUES(10,1,NULL,NULL,'Admin',50,0,-50,1798577693100);
INSERT INTO "ledger" VALUES(11,5,NULL,NULL,'Welcome',1000,0,-1000,1798577693124);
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
	revision BIGINT NOT NULL, username_skeleton TEXT, external_id TEXT, banned BOOLEAN DEFAULT 0 NOT NULL, erased BOOLEAN DEFAULT 0 NOT NULL, renaming BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT ck_players_balance CHECK (balance >= 0), 
	CONSTRAINT uq_players_username_key UNIQUE (username_key)
);
INSERT INTO "players" VALUES(1,'player1','player1','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$f+8957w3RohRCuE8RwjBeA$tCj8N84yAu8NaB/lLkNEd0ad7vDhARmQGHHOBczYdrA',1,850,'{}','{"poker":[1]}','[]',NULL,1798577693214,1798577692733,5,'playerl',NULL,0,0,0);
INSERT INTO "players" VALUES(2,'player2','player2','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$f+8957w3RohRCuE8RwjBeA$tCj8N84yAu8NaB/lLkNEd0ad7vDhARmQGHHOBczYdrA',1,800,'{}','{"poker":[1]}','[]',NULL,1798577693166,1798577692800,6,'player2',NULL,0,0,0);
INSERT INTO "players" VALUES(3,'player3','player3','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$f+8957w3RohRCuE8RwjBeA$tCj8N84yAu8NaB/lLkNEd0ad7vDhARmQGHHOBczYdrA',1,800,'{}','{"poker":[1]}','[]',NULL,1798577692892,1798577692823,4,'player3',NULL,0,0,0);
INSERT INTO "players" VALUES(4,'Deleted player 4',NULL,'','','','',1,1000,'{}','{}','[]',NULL,1798577692943,1798577692838,8,NULL,NULL,0,1,0);
INSERT INTO "players" VALUES(5,'visitor','visitor','','','','',0,1000,'{}','{}','[]',NULL,0,1798577693124,1,'visitor','forum:1001',0,0,0);
CREATE TABLE replies (
	"key" TEXT NOT NULL, 
	request TEXT NOT NULL, 
	body BLOB NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_replies PRIMARY KEY ("key")
);
CREATE TABLE results (
	player_id BIGINT NOT NULL, 
	round_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	series INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	rounds_before BIGINT NOT NULL, 
	win_before BIGINT NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (player_id, round_id)
)
 WITHOUT ROWID

;
INSERT INTO "results" VALUES(1,1,1,0,1798577692931,0,0);
INSERT INTO "results" VALUES(2,1,1,0,1798577692931,0,0);
INSERT INTO "results" VALUES(3,1,1,0,1798577692931,0,0);
INSERT INTO "results" VALUES(4,1,1,0,1798577692931,0,0);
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
INSERT INTO "rounds" VALUES(1,1,1798577692931,NULL,'[1,[1,[[[1,1,"player1",null],0],[[2,2,"player2",null],-1],[[3,3,"player3",null],1],[[4,4,"Deleted player 4",null],0]],[1,["d3a57b1bc2a2ecef7fd5a21fc58e910775e8463d2c66709b4a44df3250ff4288","5a6ca1430d40d5454fa0561f7d29af6fa2c44f5f7eb99bfcef7edd49a61622b4",[]],false,"9hQc7dKs8h2s8d8c9s7c5h5c4s",[1,2,3],[[[2,2,"player2",null],200,1,0,true,"fold",true,false,0,0],[[3,3,"player3",null],200,1,0,false,null,false,false,1,2],[[4,4,"Deleted player 4",null],200,0,0,true,"fold",true,false,0,0],[[1,1,"player1",null],200,0,0,true,"fold",true,false,0,0]],[[0,2,"smallBlind",1,false],[0,3,"bigBlind",2,false],[0,4,"fold",0,false],[0,1,"fold",0,false],[0,2,"fold",0,false]],0,2,0,null,0,[[2,[3],[3]]],1798577692909,22],null]]');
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
	state TEXT NOT NULL, name_key TEXT DEFAULT '' NOT NULL, people TEXT DEFAULT '[]' NOT NULL, playing INTEGER DEFAULT '0' NOT NULL, active_at BIGINT DEFAULT '0' NOT NULL, free_at BIGINT, access TEXT DEFAULT 'public' NOT NULL, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tables" VALUES(1,'poker','Friday',1,'{"seats":6,"turnSeconds":3600,"access":"private","smallBlind":1,"bigBlind":2,"ante":0,"minBuyIn":40,"maxBuyIn":400,"autoDealSeconds":0}',3,NULL,1,1798581293174,19,'[1,[[[1,0,false,0,null,false,null],[2,0,false,0,null,false,null],[3,0,false,0,null,false,null]],[2,["960f8ed94e3b30879b140d7ac6909149491e9cd68a8cab49ce5035edea3244bc","e5cd5a1ffadd7d1637be4694be628da987bfadd3eac87f17aed30f344cb46e04",[]],false,"3d9h6h8h2cQcKhTsJd4h5h",[2,3,1],[[[3,3,"player3",null],201,1,1,false,null,false,false,0,0],[[1,1,"player1",null],200,2,2,false,null,false,false,0,0],[[2,2,"player2",null],199,0,0,false,null,false,false,0,0]],[[0,3,"smallBlind",1,false],[0,1,"bigBlind",2,false]],2,2,0,2,1798577693174,[],1798577693174,0],null,[[4,4,1798577692963,true]]],["d71f3f0dd03d2a7a84e52a237865b564da4f4ff7274486856f04f24e897f4955","fa105da500d7e23dee33dfcb9be2b5242e9853e4efd0fddb848e1fa6f95ffeb2",[]],4,17,2,[[1,1,"player1",null],[2,2,"player2",null],[3,3,"player3",null]],[],[[1,1,0],[2,1,-1],[3,1,1]],[],1798577692880,1798577693174,true,null,[3],[],[],[[[1,1798577693174],[2,1798577693174],[3,1798577693174]],[3,1,2],1798577693174],51,[2,"Paused",1798577693199,"6cb7b9fce956cc11b3d27113",[2,4,1],[3],[3]],2]','friday','[1,2,3]',3,1798577693174,0,'private');
INSERT INTO "tables" VALUES(2,'blackjack','Shut',2,'{"seats":5,"turnSeconds":60,"access":"unlisted","decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.0}',0,1798577693167,0,NULL,3,'[1,[null,null,null,[],0],["077984726fe0365d64791cfe5b1998801c001c139b47623e487cd16d63cef853","c2932a28ad155a7db17c1941ce1ba96381357f0321a078fbd7654a79c9a99d62",[]],3,4,null,[],[],[],[],1798577693159,1798577693159,false,null,[],[],[],[[],[],0],3,[null,"Closed",0,null,[],[],[]],0]','shut','[]',0,1798577693159,0,'unlisted');
CREATE TABLE totals (
	table_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	series INTEGER NOT NULL, 
	last_at BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	win BIGINT NOT NULL, 
	CONSTRAINT pk_totals PRIMARY KEY (table_id, player_id, series)
)
 WITHOUT ROWID

;
INSERT INTO "totals" VALUES(1,1,0,1798577692931,1,0);
INSERT INTO "totals" VALUES(1,2,0,1798577692931,1,-1);
INSERT INTO "totals" VALUES(1,3,0,1798577692931,1,1);
INSERT INTO "totals" VALUES(1,4,0,1798577692931,1,0);
CREATE TABLE visits (
	player_id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	CONSTRAINT pk_visits PRIMARY KEY (player_id, table_id), 
	CONSTRAINT fk_visits_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_visits_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
)
 WITHOUT ROWID

;
INSERT INTO "visits" VALUES(1,1);
INSERT INTO "visits" VALUES(2,1);
INSERT INTO "visits" VALUES(2,2);
INSERT INTO "visits" VALUES(3,1);
INSERT INTO "visits" VALUES(4,1);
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
CREATE UNIQUE INDEX ix_events_table ON events (table_id, last_seq);
CREATE INDEX ix_tables_active ON tables (active_at, id) WHERE listed;
CREATE UNIQUE INDEX ix_players_external ON players (external_id);
CREATE INDEX ix_players_renaming ON players (id) WHERE renaming;
CREATE INDEX ix_admin_log_notes ON admin_log (player_id) WHERE note IS NOT NULL;
CREATE INDEX ix_results_period ON results (table_id, player_id, series, at, round_id);
CREATE INDEX ix_rounds_at ON rounds (at, id);
CREATE INDEX ix_ledger_carried ON ledger (id) WHERE reason = 'CarriedForward';
CREATE INDEX ix_ledger_carried_player ON ledger (player_id, table_id) WHERE reason = 'CarriedForward';
COMMIT;
