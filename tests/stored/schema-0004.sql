BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE events (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	last_seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES(1,1,1,1798374084632,'[1,1798374084632,[["Joined",1,null,{"Seat":1,"Username":"player1","Bot":false},null]]]');
INSERT INTO "events" VALUES(2,1,7,1798374084637,'[1,1798374084637,[["Move",1,1,{"Action":"bet","Coins":10,"By":"Player","Hand":null,"ActiveHand":null},null],["RoundStarted",null,1,{},null],["Card",1,1,{"To":"Player","Card":{"Symbol":"Club","Color":"Black","Value":7,"Art":"Number"},"Hand":0,"CardValue":7,"Soft":false,"ActiveHand":null},null],["Card",null,1,{"To":"Dealer","Card":{"Symbol":"Diamond","Color":"Red","Value":10,"Art":"Number"},"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null],["Card",1,1,{"To":"Player","Card":{"Symbol":"Heart","Color":"Red","Value":9,"Art":"Number"},"Hand":0,"CardValue":16,"Soft":false,"ActiveHand":0},null],["Card",null,1,{"To":"Dealer","Card":null,"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null]]]');
INSERT INTO "events" VALUES(3,1,12,1798374084642,'[1,1798374084642,[["Move",1,1,{"Action":"stand","Coins":null,"By":"Player","Hand":0,"ActiveHand":null},null],["Reveal",null,1,{"Cards":[{"Symbol":"Spade","Color":"Black","Value":6,"Art":"Number"}],"CardValue":16,"Soft":false},null],["Card",null,1,{"To":"Dealer","Card":{"Symbol":"Diamond","Color":"Red","Value":10,"Art":"King"},"Hand":null,"CardValue":26,"Soft":false,"ActiveHand":null},null],["Payout",1,1,{"WinMoney":10,"For":"Hand","Hand":0,"Bet":10,"Outcome":"Win","DealerBlackjack":false,"Returned":0},null],["RoundEnded",null,1,{},null]]]');
INSERT INTO "events" VALUES(4,2,1,1798374084648,'[1,1798374084648,[["Joined",1,null,{"Seat":1,"Username":"player1","Bot":false},null]]]');
INSERT INTO "events" VALUES(5,1,18,1798374084655,'[1,1798374084655,[["Move",1,3,{"Action":"bet","Coins":10,"By":"Player","Hand":null,"ActiveHand":null},null],["RoundStarted",null,3,{},null],["Card",1,3,{"To":"Player","Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"Jack"},"Hand":0,"CardValue":10,"Soft":false,"ActiveHand":null},null],["Card",null,3,{"To":"Dealer","Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"Jack"},"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null],["Card",1,3,{"To":"Player","Card":{"Symbol":"Club","Color":"Black","Value":8,"Art":"Number"},"Hand":0,"CardValue":18,"Soft":false,"ActiveHand":0},null],["Card",null,3,{"To":"Dealer","Card":null,"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null]]]');
INSERT INTO "events" VALUES(6,3,2,1798374084681,'[1,1798374084681,[["Joined",2,null,{"Seat":1,"Username":"player2","Bot":false},null],["NewShooter",2,null,{"Reason":"Joined"},null]]]');
INSERT INTO "events" VALUES(7,3,3,1798374084690,'[1,1798374084690,[["Move",2,5,{"Action":"bet","Coins":10,"By":"Player","BetId":1,"On":"pass","Number":null,"To":null},null]]]');
INSERT INTO "events" VALUES(8,3,8,1798374084695,'[1,1798374084695,[["Move",2,5,{"Action":"roll","Coins":null,"By":"Player","BetId":null,"On":null,"Number":null,"To":null},null],["RoundStarted",null,5,{},null],["Roll",2,5,{"Dice":[4,5],"Point":9,"Result":"PointSet"},null],["BetMoved",2,5,{"BetId":1,"On":"pass","Number":9,"Coins":10},null],["RoundEnded",null,5,{},null]]]');
INSERT INTO "events" VALUES(9,3,9,1798374084701,'[1,1798374084701,[["Move",2,6,{"Action":"bet","Coins":5,"By":"Player","BetId":2,"On":"field","Number":null,"To":null},null]]]');
INSERT INTO "events" VALUES(10,4,2,1798374084716,'[1,1798374084716,[["Joined",2,null,{"Seat":1,"Username":"player2","Bot":false},null],["BuyIn",2,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(11,4,4,1798374084722,'[1,1798374084722,[["Joined",3,null,{"Seat":2,"Username":"player3","Bot":false},null],["BuyIn",3,null,{"Coins":200},null]]]');
INSERT INTO "events" VALUES(12,4,13,1798374084726,'[1,1798374084726,[["Move",2,7,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,7,{"Button":1,"SmallBlindSeat":1,"BigBlindSeat":2},null],["Move",2,7,{"Action":"smallBlind","Coins":1,"By":"House","Stack":199,"Missed":null},null],["Move",3,7,{"Action":"bigBlind","Coins":2,"By":"House","Stack":198,"Missed":false},null],["Card",3,7,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"Jack","Code":"Jh"}}],["Card",2,7,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":5,"Art":"Number","Code":"5h"}}],["Card",3,7,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":10,"Art":"Queen","Code":"Qd"}}],["Card",2,7,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":5,"Art":"Number","Code":"5c"}}],["ToAct",2,7,{"CurrentBet":2,"ToCall":1},null]]]');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	beat_at BIGINT, 
	paused BIGINT NOT NULL, 
	last_round_id BIGINT NOT NULL, 
	CONSTRAINT pk_house PRIMARY KEY (id)
);
INSERT INTO "house" VALUES(1,1798374084859,0,64);
CREATE TABLE leaderboard (
	player_id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	losses BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	CONSTRAINT pk_leaderboard PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_leaderboard_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "leaderboard" VALUES(1,'',-10,1);
INSERT INTO "leaderboard" VALUES(1,'blackjack',-10,1);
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
INSERT INTO "ledger" VALUES(1,1,NULL,NULL,'Welcome',1000,0,-1000,1798374084485);
INSERT INTO "ledger" VALUES(2,2,NULL,NULL,'Welcome',1000,0,-1000,1798374084579);
INSERT INTO "ledger" VALUES(3,3,NULL,NULL,'Welcome',1000,0,-1000,1798374084601);
INSERT INTO "ledger" VALUES(4,1,1,1,'Bet',-10,10,0,1798374084637);
INSERT INTO "ledger" VALUES(5,1,1,1,'Payout',20,-10,-10,1798374084642);
INSERT INTO "ledger" VALUES(6,1,1,3,'Bet',-10,10,0,1798374084655);
INSERT INTO "ledger" VALUES(7,2,3,5,'Bet',-10,10,0,1798374084690);
INSERT INTO "ledger" VALUES(8,2,3,6,'Bet',-5,5,0,1798374084701);
INSERT INTO "ledger" VALUES(9,2,4,NULL,'BuyIn',-200,200,0,1798374084716);
INSERT INTO "ledger" VALUES(10,3,4,NULL,'BuyIn',-200,200,0,1798374084722);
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
INSERT INTO "players" VALUES(1,'player1','player1','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$e2+N0fofAwCgVErJ2dvbmw$vmD9MFDrBoBSr5TYgyKh8eqlfE44M/bctvtI9yGX8vw',1,1000,'{"024e1d737d64aa6d4ce91f8cb436bd2cd7c5394ef9417e62f6359291a081958b":1800966084569}','{"blackjack":[1,2]}','[]',NULL,1798374084667,1798374084485,7,'playerl');
INSERT INTO "players" VALUES(2,'player2','player2','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$e2+N0fofAwCgVErJ2dvbmw$vmD9MFDrBoBSr5TYgyKh8eqlfE44M/bctvtI9yGX8vw',1,785,'{"470c31b492ae1a1f7792b5b9f636cb5beb2cbadb991a82c86277afdc4cb4fa24":1800966084590}','{"craps":[3],"poker":[4]}','[]',NULL,1798374084726,1798374084579,7,'player2');
INSERT INTO "players" VALUES(3,'player3','player3','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$e2+N0fofAwCgVErJ2dvbmw$vmD9MFDrBoBSr5TYgyKh8eqlfE44M/bctvtI9yGX8vw',1,800,'{"247adde9799ff65cf1d565ed00a9b588140d73cfa0fef76ea016b0e681f5f795":1800966084609}','{"poker":[4]}','[]',NULL,1798374084722,1798374084601,4,'player3');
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
INSERT INTO "rounds" VALUES(1,1,1798374084642,NULL,'[1,[1,[[[1,1,"player1",null],10]],[["Td6sKd",[[1,10,[["7c9h",10,"Win"]],null,0,0,false,10]]],"7cTd9h6sKd",[[1,"stand",0]],["f1a85f8bd8d72fa836004f04bba2d57cd4e439319f4fb84aa23cd360b49d99e9","6b107e488fba6ba6025e719248dc7b90a386b4ca7c10ff066262d195ca5c6968",[]],0,false],null]]');
INSERT INTO "rounds" VALUES(5,3,1798374084695,NULL,'[1,[5,[],[["7ca65325c0d04897f2f80486de98c92dcebed61706d0a3fd30a668aef46a280d","9db0abd472113ff45932c67db646288482e28526b4c23652751df0673f0d7027",[]],false,[4,5],null,2,true,false,[[2,[[1,"pass",10,null,null]],[null]]],[["w","bet",2,[1,"pass",10,null,null]]],0],null]]');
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
	state TEXT NOT NULL, name_key TEXT DEFAULT '' NOT NULL, people TEXT DEFAULT '[]' NOT NULL, playing INTEGER DEFAULT '0' NOT NULL, active_at BIGINT DEFAULT '0' NOT NULL, free_at BIGINT, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT fk_tables_creator_id FOREIGN KEY(creator_id) REFERENCES players (id)
);
INSERT INTO "tables" VALUES(1,'blackjack','First',1,'{"seats":5,"turnSeconds":60,"decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.0}',1,NULL,1,NULL,5,'[1,[[3,[[1,1,"player1",null]],[[1,10,[["Js8c",10,null]],0,1798374084655,0,false,null]],"JhAs","JsJh8cAs",[["8e3ba191c19964c4a8c1a8ba62d57c94c4adc20451938b51cbeabb5649a04c4a","b889b0860c4bc8d0c984d686aae5b3fe76ce76b06eb95344fe00ad80af257ec8",[]],"f6a830fdb96674d85795dbf7ee477311485b4af57d8c56bf53050d50b0287ebd","efghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYdabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMaOPQRSTUVWXYZabcdefghijklmnopqrstuvwxczABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLbNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",4,0,0,"",false,false],[]],null,null,[],0],["0151d0c20bf713e3b498450aa2215374a629f65c87e074c3b4cbfb2f538913ad","878042688a4d43f9d4f591d8e73c0e3ec50a3dbac396eff8cd794bf4047b81aa",[]],4,5,3,[[1,1,"player1",null]],[],[[1,1,10]],[],1798374084632,1798374084655,true,null,[],[],[],[[[1,1798374084655]],[1],1798374084655],18]','first','[1]',1,1798374084632,0);
INSERT INTO "tables" VALUES(2,'blackjack','Second',1,'{"seats":5,"turnSeconds":60,"decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"minBet":1,"maxBet":1000000,"betSeconds":15,"penetration":0.0}',1,NULL,1,NULL,2,'[1,[null,null,null,[],0],["e204ce4baffe7a303e8c59bdc40f88d008f4d1de77ecb3b8bd563ef39ddee5b2","69a17ab99e6a9b323d3941b5bccd2d7a28cb6352811a6fbef14c925e68fc7849",[]],2,2,null,[[1,1,"player1",null]],[],[],[],1798374084648,1798374084648,true,null,[],[],[],[[[1,1798374084648]],[],0],1]','second','[1]',1,1798374084648,0);
INSERT INTO "tables" VALUES(3,'craps','Dice',2,'{"seats":6,"turnSeconds":60,"minBet":1,"maxBet":1000000,"odds":"3-4-5","fieldTwelve":2,"betSeconds":5}',1,NULL,1,NULL,5,'[1,[[[2,[[1,"pass",10,9,null],[2,"field",5,null,null]],0,[],null]],9,2,false,[[4,5]],false,3,[["w","bet",2,[2,"field",5,null,null]]],0,1798374084695,0,1798374089695,false,false],["13c9bbf083e118551759ea242f8dc98791a8c434323c952593806031658071dd","0f2c5a6b97aac62c340f9a095ad1832c1f793ae4fb212a6ceee7b08ac119efc3",[]],6,5,5,[[1,2,"player2",null]],[],[],[],1798374084681,1798374084701,true,null,[],[],[],[[[2,1798374084695]],[],1798374084695],9]','dice','[2]',1,1798374084681,0);
INSERT INTO "tables" VALUES(4,'poker','Cards',2,'{"seats":6,"turnSeconds":3600,"smallBlind":1,"bigBlind":2,"ante":0,"minBuyIn":40,"maxBuyIn":400,"autoDealSeconds":0}',2,NULL,1,1798377684726,4,'[1,[[[2,0,false,0,null,false,null],[3,0,false,0,null,false,null]],[7,["772d7a8d9b6afacce803f22b0f39916d3b96a38ed2c3857f33e4cd1efcab51e8","15585efd64df20942167a910d49e4377d5abc5b8894103c12e909a87d123d5aa",[]],false,"Jh5hQd5c3cTd3dKh6d",[1,1,2],[[[2,3,"player3",null],200,2,2,false,null,false,false,0,0],[[1,2,"player2",null],200,1,1,false,null,false,false,0,0]],[[0,2,"smallBlind",1,false],[0,3,"bigBlind",2,false]],2,2,0,1,1798374084726,[],1798374084726,0],null,[]],["099bac60ac6960de8bb288a0584646d2069da359adfaae72aa04718ab8dc9524","1427ccf4e9ccb7c8b579af4609b96af1e0ab7c2fef5fa1729fe9ba66659150db",[]],8,4,7,[[1,2,"player2",null],[2,3,"player3",null]],[],[],[],1798374084722,1798374084726,true,null,[],[],[],[[[2,1798374084726],[3,1798374084726]],[3,2],1798374084726],13]','cards','[2,3]',2,1798374084722,0);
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
COMMIT;
