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
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE counters (
	player_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (player_id, game, name)
)
 WITHOUT ROWID

;
INSERT INTO "counters" VALUES(3,'blackjack','Win',1);
INSERT INTO "counters" VALUES(3,'blackjack','bet',2);
INSERT INTO "counters" VALUES(3,'blackjack','rounds',1);
INSERT INTO "counters" VALUES(3,'blackjack','win',2);
INSERT INTO "counters" VALUES(4,'blackjack','Lose',1);
INSERT INTO "counters" VALUES(4,'blackjack','bet',2);
INSERT INTO "counters" VALUES(4,'blackjack','rounds',1);
INSERT INTO "counters" VALUES(4,'blackjack','win',-2);
CREATE TABLE entries (
	player_id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	at_stake BOOLEAN NOT NULL, 
	CONSTRAINT pk_entries PRIMARY KEY (player_id, tournament_id), 
	CONSTRAINT fk_entries_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_entries_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
)
 WITHOUT ROWID

;
INSERT INTO "entries" VALUES(1,1,1);
INSERT INTO "entries" VALUES(2,1,1);
INSERT INTO "entries" VALUES(2,2,1);
INSERT INTO "entries" VALUES(3,1,1);
INSERT INTO "entries" VALUES(4,1,1);
INSERT INTO "entries" VALUES(5,2,1);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	last_seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES(1,1,5,1798596604923,'[1,1798596604923,[["Joined",1,null,{"Seat":2,"Username":"player1","Bot":false},null],["BuyIn",1,null,{"Coins":1500},null],["Joined",2,null,{"Seat":3,"Username":"player2","Bot":false},null],["BuyIn",2,null,{"Coins":1500},null],["Level",null,null,{"Level":1,"SmallBlind":10,"BigBlind":20,"Ante":0},null]]]');
INSERT INTO "events" VALUES(2,2,5,1798596604923,'[1,1798596604923,[["Joined",4,null,{"Seat":2,"Username":"player4","Bot":false},null],["BuyIn",4,null,{"Coins":1500},null],["Joined",3,null,{"Seat":3,"Username":"player3","Bot":false},null],["BuyIn",3,null,{"Coins":1500},null],["Level",null,null,{"Level":1,"SmallBlind":10,"BigBlind":20,"Ante":0},null]]]');
INSERT INTO "events" VALUES(3,1,14,1798596605121,'[1,1798596605121,[["Move",1,1,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,1,{"Button":2,"SmallBlindSeat":2,"BigBlindSeat":3},null],["Move",1,1,{"Action":"smallBlind","Coins":10,"By":"House","Stack":1490,"Missed":null},null],["Move",2,1,{"Action":"bigBlind","Coins":20,"By":"House","Stack":1480,"Missed":false},null],["Card",2,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":4,"Art":"Number","Code":"4h"}}],["Card",1,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":6,"Art":"Number","Code":"6c"}}],["Card",2,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":8,"Art":"Number","Code":"8h"}}],["Card",1,1,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":9,"Art":"Number","Code":"9c"}}],["ToAct",1,1,{"CurrentBet":20,"ToCall":10},null]]]');
INSERT INTO "events" VALUES(4,1,19,1798596605138,'[1,1798596605138,[["Move",1,1,{"Action":"fold","Coins":0,"By":"Player","Stack":1490,"Missed":null},null],["Refund",2,1,{"Coins":10,"Reason":"Uncalled"},null],["Payout",2,1,{"WinMoney":10,"PotIndex":0,"Outcome":"Win","Coins":20,"Hand":null},null],["Payout",1,1,{"WinMoney":-10,"PotIndex":0,"Outcome":"Fold","Coins":0,"Hand":null},null],["RoundEnded",null,1,{},null]]]');
INSERT INTO "events" VALUES(5,1,28,1798596605162,'[1,1798596605162,[["Move",1,3,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,3,{"Button":3,"SmallBlindSeat":3,"BigBlindSeat":2},null],["Move",2,3,{"Action":"smallBlind","Coins":10,"By":"House","Stack":1500,"Missed":null},null],["Move",1,3,{"Action":"bigBlind","Coins":20,"By":"House","Stack":1470,"Missed":false},null],["Card",1,3,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":9,"Art":"Number","Code":"9d"}}],["Card",2,3,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"King","Code":"Kh"}}],["Card",1,3,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":11,"Art":"Ace","Code":"Ah"}}],["Card",2,3,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":11,"Art":"Ace","Code":"As"}}],["ToAct",2,3,{"CurrentBet":20,"ToCall":10},null]]]');
INSERT INTO "events" VALUES(6,1,30,1798596605179,'[1,1798596605179,[["Move",2,3,{"Action":"allIn","Coins":1510,"By":"Player","Stack":0,"Missed":null},null],["ToAct",1,3,{"CurrentBet":1510,"ToCall":1470},null]]]');
INSERT INTO "events" VALUES(7,2,14,1798596605192,'[1,1798596605192,[["Move",4,2,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,2,{"Button":2,"SmallBlindSeat":2,"BigBlindSeat":3},null],["Move",4,2,{"Action":"smallBlind","Coins":10,"By":"House","Stack":1490,"Missed":null},null],["Move",3,2,{"Action":"bigBlind","Coins":20,"By":"House","Stack":1480,"Missed":false},null],["Card",3,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":3,"Art":"Number","Code":"3c"}}],["Card",4,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":11,"Art":"Ace","Code":"Ac"}}],["Card",3,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":9,"Art":"Number","Code":"9d"}}],["Card",4,2,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":2,"Art":"Number","Code":"2s"}}],["ToAct",4,2,{"CurrentBet":20,"ToCall":10},null]]]');
INSERT INTO "events" VALUES(8,3,3,1798596605237,'[1,1798596605237,[["Joined",1,null,{"Seat":1,"Username":"player1","Bot":false},null],["BuyIn",1,null,{"Coins":200},null],["TimeBank",1,null,{"Seconds":60},null]]]');
INSERT INTO "events" VALUES(9,3,6,1798596605270,'[1,1798596605270,[["Joined",2,null,{"Seat":2,"Username":"player2","Bot":false},null],["BuyIn",2,null,{"Coins":200},null],["TimeBank",2,null,{"Seconds":60},null]]]');
INSERT INTO "events" VALUES(10,3,9,1798596605296,'[1,1798596605296,[["Joined",3,null,{"Seat":3,"Username":"player3","Bot":false},null],["BuyIn",3,null,{"Coins":200},null],["TimeBank",3,null,{"Seconds":60},null]]]');
INSERT INTO "events" VALUES(11,3,26,1798596605319,'[1,1798596605319,[["Move",1,6,{"Action":"deal","Coins":null,"By":"Player","Stack":null,"Missed":null},null],["RoundStarted",null,6,{"Button":1,"SmallBlindSeat":2,"BigBlindSeat":3},null],["Move",2,6,{"Action":"smallBlind","Coins":1,"By":"House","Stack":199,"Missed":null},null],["Move",3,6,{"Action":"bigBlind","Coins":2,"By":"House","Stack":198,"Missed":false},null],["Card",2,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"Jack","Code":"Js"}}],["Card",3,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"Queen","Code":"Qh"}}],["Card",1,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"King","Code":"Ks"}}],["Card",2,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":7,"Art":"Number","Code":"7c"}}],["Card",3,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":6,"Art":"Number","Code":"6s"}}],["Card",1,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"Number","Code":"Th"}}],["Card",2,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":10,"Art":"Number","Code":"Tc"}}],["Card",3,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Heart","Color":"Red","Value":3,"Art":"Number","Code":"3h"}}],["Card",1,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":4,"Art":"Number","Code":"4c"}}],["Card",2,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Club","Color":"Black","Value":5,"Art":"Number","Code":"5c"}}],["Card",3,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Diamond","Color":"Red","Value":11,"Art":"Ace","Code":"Ad"}}],["Card",1,6,{"To":"Player","Card":null,"Hand":null},{"Card":{"Symbol":"Spade","Color":"Black","Value":9,"Art":"Number","Code":"9s"}}],["ToAct",1,6,{"CurrentBet":2,"ToCall":2},null]]]');
INSERT INTO "events" VALUES(12,3,28,1798596605354,'[1,1798596605354,[["Move",1,6,{"Action":"call","Coins":2,"By":"Player","Stack":198,"Missed":null},null],["ToAct",2,6,{"CurrentBet":2,"ToCall":1},null]]]');
INSERT INTO "events" VALUES(13,3,30,1798596605385,'[1,1798596605385,[["Move",2,6,{"Action":"call","Coins":1,"By":"Player","Stack":198,"Missed":null},null],["ToAct",3,6,{"CurrentBet":2,"ToCall":0},null]]]');
INSERT INTO "events" VALUES(14,3,36,1798596605417,'[1,1798596605417,[["Move",3,6,{"Action":"check","Coins":0,"By":"Player","Stack":198,"Missed":null},null],["Street",null,6,{"Street":"Flop","Pots":[{"Coins":6,"Contenders":[2,3,1],"Winners":[]}]},null],["Card",null,6,{"To":"Board","Card":{"Symbol":"Club","Color":"Black","Value":3,"Art":"Number","Code":"3c"},"Hand":null},null],["Card",null,6,{"To":"Board","Card":{"Symbol":"Diamond","Color":"Red","Value":9,"Art":"Number","Code":"9d"},"Hand":null},null],["Card",null,6,{"To":"Board","Card":{"Symbol":"Club","Color":"Black","Value":6,"Art":"Number","Code":"6c"},"Hand":null},null],["ToAct",2,6,{"CurrentBet":0,"ToCall":0},null]]]');
INSERT INTO "events" VALUES(15,4,1,1798596605475,'[1,1798596605475,[["Joined",3,null,{"Seat":1,"Username":"player3","Bot":false},null]]]');
INSERT INTO "events" VALUES(16,4,2,1798596605498,'[1,1798596605498,[["Joined",4,null,{"Seat":2,"Username":"player4","Bot":false},null]]]');
INSERT INTO "events" VALUES(17,4,3,1798596605520,'[1,1798596605520,[["Move",3,8,{"Action":"bet","Coins":2,"By":"Player","Hand":null,"ActiveHand":null},null]]]');
INSERT INTO "events" VALUES(18,4,12,1798596605538,'[1,1798596605538,[["Move",4,8,{"Action":"bet","Coins":2,"By":"Player","Hand":null,"ActiveHand":null},null],["RoundStarted",null,8,{},null],["Card",3,8,{"To":"Player","Card":{"Symbol":"Heart","Color":"Red","Value":9,"Art":"Number"},"Hand":0,"CardValue":9,"Soft":false,"ActiveHand":null},null],["Card",4,8,{"To":"Player","Card":{"Symbol":"Club","Color":"Black","Value":9,"Art":"Number"},"Hand":0,"CardValue":9,"Soft":false,"ActiveHand":null},null],["Card",null,8,{"To":"Dealer","Card":{"Symbol":"Club","Color":"Black","Value":10,"Art":"Queen"},"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null],["Card",3,8,{"To":"Player","Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"Number"},"Hand":0,"CardValue":19,"Soft":false,"ActiveHand":0},null],["Card",4,8,{"To":"Player","Card":{"Symbol":"Spade","Color":"Black","Value":8,"Art":"Number"},"Hand":0,"CardValue":17,"Soft":false,"ActiveHand":0},null],["Card",null,8,{"To":"Dealer","Card":null,"Hand":null,"CardValue":10,"Soft":false,"ActiveHand":null},null],["Peek",null,8,{"DealerBlackjack":false},null]]]');
INSERT INTO "events" VALUES(19,4,13,1798596605566,'[1,1798596605566,[["Move",3,8,{"Action":"stand","Coins":null,"By":"Player","Hand":0,"ActiveHand":null},null]]]');
INSERT INTO "events" VALUES(20,4,18,1798596605587,'[1,1798596605587,[["Move",4,8,{"Action":"stand","Coins":null,"By":"Player","Hand":0,"ActiveHand":null},null],["Reveal",null,8,{"Cards":[{"Symbol":"Diamond","Color":"Red","Value":8,"Art":"Number"}],"CardValue":18,"Soft":false},null],["Payout",3,8,{"WinMoney":2,"For":"Hand","Hand":0,"Bet":2,"Outcome":"Win","DealerBlackjack":false,"Returned":0},null],["Payout",4,8,{"WinMoney":-2,"For":"Hand","Hand":0,"Bet":2,"Outcome":"Lose","DealerBlackjack":false,"Returned":0},null],["RoundEnded",null,8,{},null]]]');
INSERT INTO "events" VALUES(21,4,19,1798596605601,'[1,1798596605601,[["Move",3,9,{"Action":"bet","Coins":2,"By":"Player","Hand":null,"ActiveHand":null},null]]]');
INSERT INTO "events" VALUES(22,4,28,1798596605630,'[1,1798596605630,[["Move",4,9,{"Action":"bet","Coins":2,"By":"Player","Hand":null,"ActiveHand":null},null],["RoundStarted",null,9,{},null],["Card",3,9,{"To":"Player","Card":{"Symbol":"Spade","Color":"Black","Value":8,"Art":"Number"},"Hand":0,"CardValue":8,"Soft":false,"ActiveHand":null},null],["Card",4,9,{"To":"Player","Card":{"Symbol":"Club","Color":"Black","Value":2,"Art":"Number"},"Hand":0,"CardValue":2,"Soft":false,"ActiveHand":null},null],["Card",null,9,{"To":"Dealer","Card":{"Symbol":"Spade","Color":"Black","Value":11,"Art":"Ace"},"Hand":null,"CardValue":11,"Soft":true,"ActiveHand":null},null],["Card",3,9,{"To":"Player","Card":{"Symbol":"Heart","Color":"Red","Value":10,"Art":"King"},"Hand":0,"CardValue":18,"Soft":false,"ActiveHand":0},null],["Card",4,9,{"To":"Player","Card":{"Symbol":"Spade","Color":"Black","Value":10,"Art":"Queen"},"Hand":0,"CardValue":12,"Soft":false,"ActiveHand":0},null],["Card",null,9,{"To":"Dealer","Card":null,"Hand":null,"CardValue":11,"Soft":true,"ActiveHand":null},null],["InsuranceOffered",null,9,{},null]]]');
INSERT INTO "events" VALUES(23,5,2,1798596605700,'[1,1798596605700,[["Joined",4,null,{"Seat":1,"Username":"player4","Bot":false},null],["NewShooter",4,null,{"Reason":"Joined"},null]]]');
INSERT INTO "events" VALUES(24,5,3,1798596605729,'[1,1798596605729,[["Move",4,11,{"Action":"bet","Coins":10,"By":"Player","BetId":1,"On":"pass","Number":null,"To":null,"Working":true},null]]]');
INSERT INTO "events" VALUES(25,5,4,1798596605744,'[1,1798596605744,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":2,"On":"place","Number":4,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
INSERT INTO "events" VALUES(26,5,5,1798596605755,'[1,1798596605755,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":3,"On":"place","Number":5,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
INSERT INTO "events" VALUES(27,5,6,1798596605773,'[1,1798596605773,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":4,"On":"place","Number":6,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
INSERT INTO "events" VALUES(28,5,7,1798596605802,'[1,1798596605802,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":5,"On":"place","Number":8,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
INSERT INTO "events" VALUES(29,5,8,1798596605820,'[1,1798596605820,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":6,"On":"place","Number":9,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
INSERT INTO "events" VALUES(30,5,9,1798596605833,'[1,1798596605833,[["Move",4,11,{"Action":"bet","Coins":30,"By":"Player","BetId":7,"On":"place","Number":10,"To":null,"Working":true,"WorksOnComeOut":true},null]]]');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	beat_at BIGINT, 
	paused BIGINT NOT NULL, 
	last_round_id BIGINT NOT NULL, 
	CONSTRAINT pk_house PRIMARY KEY (id)
);
INSERT INTO "house" VALUES(1,1798596605623,0,64);
CREATE TABLE jobs (
	name TEXT NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (name)
);
CREATE TABLE leaderboard (
	player_id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	losses BIGINT NOT NULL, 
	rounds BIGINT NOT NULL, 
	CONSTRAINT pk_leaderboard PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_leaderboard_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "leaderboard" VALUES(3,'',-2,1);
INSERT INTO "leaderboard" VALUES(3,'blackjack',-2,1);
INSERT INTO "leaderboard" VALUES(4,'',2,1);
INSERT INTO "leaderboard" VALUES(4,'blackjack',2,1);
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	table_id INTEGER, 
	round_id BIGINT, 
	reason TEXT NOT NULL, 
	player_amount BIGINT NOT NULL, 
	table_amount BIGINT NOT NULL, 
	house_amount BIGINT NOT NULL, 
	at BIGINT NOT NULL, tournament_id BIGINT, 
	CONSTRAINT pk_ledger PRIMARY KEY (id), 
	CONSTRAINT fk_ledger_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_ledger_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "ledger" VALUES(1,1,NULL,NULL,'Welcome',1000,0,-1000,1798596604336,NULL);
INSERT INTO "ledger" VALUES(2,2,NULL,NULL,'Welcome',1000,0,-1000,1798596604638,NULL);
INSERT INTO "ledger" VALUES(3,3,NULL,NULL,'Welcome',1000,0,-1000,1798596604685,NULL);
INSERT INTO "ledger" VALUES(4,4,NULL,NULL,'Welcome',1000,0,-1000,1798596604749,NULL);
INSERT INTO "ledger" VALUES(5,1,NULL,NULL,'BuyIn',-100,100,0,1798596604831,1);
INSERT INTO "ledger" VALUES(6,2,NULL,NULL,'BuyIn',-100,100,0,1798596604862,1);
INSERT INTO "ledger" VALUES(7,3,NULL,NULL,'BuyIn',-100,100,0,1798596604890,1);
INSERT INTO "ledger" VALUES(8,4,NULL,NULL,'BuyIn',-100,100,0,1798596604923,1);
INSERT INTO "ledger" VALUES(9,2,NULL,NULL,'BuyIn',-50,50,0,1798596605020,2);
INSERT INTO "ledger" VALUES(10,5,NULL,NULL,'Welcome',10000,0,-10000,1798596605056,NULL);
INSERT INTO "ledger" VALUES(11,5,NULL,NULL,'BuyIn',-50,50,0,1798596605056,2);
INSERT INTO "ledger" VALUES(12,1,3,NULL,'BuyIn',-200,200,0,1798596605237,NULL);
INSERT INTO "ledger" VALUES(13,2,3,NULL,'BuyIn',-200,200,0,1798596605270,NULL);
INSERT INTO "ledger" VALUES(14,3,3,NULL,'BuyIn',-200,200,0,1798596605296,NULL);
INSERT INTO "ledger" VALUES(15,3,4,8,'Bet',-2,2,0,1798596605520,NULL);
INSERT INTO "ledger" VALUES(16,4,4,8,'Bet',-2,2,0,1798596605538,NULL);
INSERT INTO "ledger" VALUES(17,3,4,8,'Payout',4,-2,-2,1798596605587,NULL);
INSERT INTO "ledger" VALUES(18,4,4,8,'Loss',0,-2,2,1798596605587,NULL);
INSERT INTO "ledger" VALUES(19,3,4,9,'Bet',-2,2,0,1798596605601,NULL);
INSERT INTO "ledger" VALUES(20,4,4,9,'Bet',-2,2,0,1798596605630,NULL);
INSERT INTO "ledger" VALUES(21,4,5,11,'Bet',-10,10,0,1798596605729,NULL);
INSERT INTO "ledger" VALUES(22,4,5,11,'Bet',-30,30,0,1798596605744,NULL);
INSERT INTO "ledger" VALUES(23,4,5,11,'Bet',-30,30,0,1798596605755,NULL);
INSERT INTO "ledger" VALUES(24,4,5,11,'Bet',-30,30,0,1798596605773,NULL);
INSERT INTO "ledger" VALUES(25,4,5,11,'Bet',-30,30,0,1798596605802,NULL);
INSERT INTO "ledger" VALUES(26,4,5,11,'Bet',-30,30,0,1798596605820,NULL);
INSERT INTO "ledger" VALUES(27,4,5,11,'Bet',-30,30,0,1798596605833,NULL);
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
INSERT INTO "players" VALUES(1,'player1','player1','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$REhJiVEqRSil1DrHuHcOgQ$tcFNfdecC/WiWlfeyWoby3CiCM1Zn3dpNyjfR37i0Rg',1,700,'{"e74f59b1f3bc06ac7ad62899498374b8b2e7381d58e827b9c9a6430c9b430bf9":1801188604617}','{"poker":[1,3]}','[]',NULL,1798596605349,1798596604336,6,'playerl',NULL,0,0,0);
INSERT INTO "players" VALUES(2,'player2','player2','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$REhJiVEqRSil1DrHuHcOgQ$tcFNfdecC/WiWlfeyWoby3CiCM1Zn3dpNyjfR37i0Rg',1,650,'{"df95c6a39ed9d92a7618891fc76f50b1539806ba7267e70e26a6584e8e474ac4":1801188604661}','{"poker":[1,3]}','[]',NULL,1798596605384,1798596604638,7,'player2',NULL,0,0,0);
INSERT INTO "players" VALUES(3,'player3','player3','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$REhJiVEqRSil1DrHuHcOgQ$tcFNfdecC/WiWlfeyWoby3CiCM1Zn3dpNyjfR37i0Rg',1,700,'{"682e880a953928be74b43dd0e628f17152727cd5ab9464e86d7c0ec2fe947373":1801188604720}','{"poker":[2,3],"blackjack":[4]}','[]',NULL,1798596605600,1798596604685,10,'player3',NULL,0,0,0);
INSERT INTO "players" VALUES(4,'player4','player4','First','Last','player@example.com','$argon2id$v=19$m=19456,t=2,p=1$REhJiVEqRSil1DrHuHcOgQ$tcFNfdecC/WiWlfeyWoby3CiCM1Zn3dpNyjfR37i0Rg',1,706,'{"a4295eff1240b5639bec537079623dbfe2bdb4d7b611d53517ea30d70323ca7f":1801188604777}','{"poker":[2],"blackjack":[4],"craps":[5]}','[]',NULL,1798596605832,1798596604749,15,'player4',NULL,0,0,0);
INSERT INTO "players" VALUES(5,'Onyx Bot',NULL,'','','',NULL,0,9950,'{}','{}','[]',NULL,0,1798596605056,2,NULL,NULL,0,0,0);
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
INSERT INTO "results" VALUES(1,1,1,0,1798596605138,0,0);
INSERT INTO "results" VALUES(2,1,1,0,1798596605138,0,0);
INSERT INTO "results" VALUES(3,8,4,0,1798596605587,0,0);
INSERT INTO "results" VALUES(4,8,4,0,1798596605587,0,0);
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
INSERT INTO "rounds" VALUES(1,1,1798596605138,NULL,'[1,[1,[[[2,1,"player1",null],-10],[[3,2,"player2",null],10]],[1,["eb4e7acc10c9123303f6a7c02eb55aac3d5e921697c63f49f75d49045c428572","da020866deeae09882fd97c59e6b658a6e61d9af3d5ab989316175ada05af95c",[]],false,"4h6c8h9c7h8cKc5c9h",[2,2,3],[[[3,2,"player2",null],1500,10,0,false,null,false,false,10,20,0,false,false],[[2,1,"player1",null],1500,10,0,true,"fold",true,false,0,0,0,false,false]],[[0,1,"smallBlind",10,false],[0,2,"bigBlind",20,false],[0,1,"fold",0,false]],0,20,0,null,0,[[20,[2],[2],[]]],1798596605121,17,"holdem",[1,1,[["smallBlind",10],["bigBlind",20],["ante",0]],false,false,null,false]],null]]');
INSERT INTO "rounds" VALUES(8,4,1798596605587,NULL,'[1,[8,[[[1,3,"player3",null],2],[[2,4,"player4",null],-2]],[["Qc8d",[[3,2,[["9hTs",2,"Win"]],null,0,0,false,2,false],[4,2,[["9c8s",2,"Lose"]],null,0,0,false,-2,false]]],"9h9cQcTs8s8d",[[3,"stand",0],[4,"stand",0]],["868f1bd17cc31ddbf7824818693ce76f66c77bb398ccbe4ce70df42376a1db81","503bd9263f60c1e7f474ffe79a3c369b323d88bd9d7e2bf0185ab971f52a48f6",[]],0,false],null]]');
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
INSERT INTO "tables" VALUES(1,'poker','Friday, table 1',1,'{"seats":3,"turnSeconds":3600,"access":"public","variant":"holdem","limit":"no","raiseCap":4,"smallBlind":10,"bigBlind":20,"blindBy":"bigBlind","ante":0,"anteBy":"all","straddle":false,"showdown":"all","newcomers":"free","minBuyIn":1500,"maxBuyIn":1500,"rejoinSeconds":0,"autoDealSeconds":0,"timeBankSeconds":0}',2,NULL,0,1798600205179,5,'[1,[[[1,0,false,0,null,false,null,0,false],[2,0,false,0,null,false,null,0,false]],[3,["cfc636b0ee59e074ac201e3f21136dd121a6d847323e1f14713d8a0bae6d6de2","fd7ce1b08110dc3c46ee17ff64c6691a1695760c4acaf098bc119d279611c709",[]],false,"9dKhAhAs4sThJh5cQc",[3,3,2],[[[2,1,"player1",null],1490,20,20,false,null,false,false,0,0,0,false,false],[[3,2,"player2",null],1510,1510,1510,true,"allIn",false,false,0,0,0,false,false]],[[0,2,"smallBlind",10,false],[0,1,"bigBlind",20,false],[0,2,"allIn",1510,false]],1510,1490,0,0,1798596605179,[],1798596605162,0,"holdem",[1,1,[["smallBlind",10],["bigBlind",20],["ante",0]],false,false,null,false]],null,[]],["33b14778bcb712e25046c6bf859181d5da258769a333bcf0e66829f421f499c4","5639505f3649010e227e5f6d47484595eb7b745c40a5b8ae1fc37684bda408c7",[]],4,8,3,[[2,1,"player1",null],[3,2,"player2",null]],[],[[1,1,-10],[2,1,10]],[],1798596604923,1798596605179,true,null,[],[],[],[[[1,1798596605162],[2,1798596605162]],[1,2],1798596605162],30,[null,"Open",0,null,[],[],[]],0,[1,1,[["smallBlind",10],["bigBlind",20],["ante",0]],false,false,null,false]]','friday, table 1','[1,2]',2,1798596604923,0,'public');
INSERT INTO "tables" VALUES(2,'poker','Friday, table 2',1,'{"seats":3,"turnSeconds":3600,"access":"public","variant":"holdem","limit":"no","raiseCap":4,"smallBlind":10,"bigBlind":20,"blindBy":"bigBlind","ante":0,"anteBy":"all","straddle":false,"showdown":"all","newcomers":"free","minBuyIn":1500,"maxBuyIn":1500,"rejoinSeconds":0,"autoDealSeconds":0,"timeBankSeconds":0}',2,NULL,0,1798600205192,2,'[1,[[[4,0,false,0,null,false,null,0,false],[3,0,false,0,null,false,null,0,false]],[2,["248810f2b42d31584560c84b1b647ba9874aed956e97042594dcaf7615e8448f","13cba11674f9cbea021a3e9f65b51ab628547219f45ff9f2688788d13887ead9",[]],false,"3cAc9d2s2h8c7hTc9c",[2,2,3],[[[3,3,"player3",null],1500,20,20,false,null,false,false,0,0,0,false,false],[[2,4,"player4",null],1500,10,10,false,null,false,false,0,0,0,false,false]],[[0,4,"smallBlind",10,false],[0,3,"bigBlind",20,false]],20,20,0,1,1798596605192,[],1798596605192,0,"holdem",[1,1,[["smallBlind",10],["bigBlind",20],["ante",0]],false,false,null,false]],null,[]],["8ed84e795ecce8126d6dc283c011c97a37e0bbe96436f2dbc1b1d0d9e03eb61d","2fdf3ab282e633773fb587932ae622340b04bc36943aee7127465c98c95af79f",[]],5,5,2,[[2,4,"player4",null],[3,3,"player3",null]],[],[],[],1798596604923,1798596605192,true,null,[],[],[],[[[4,1798596605192],[3,1798596605192]],[3,4],1798596605192],14,[null,"Open",0,null,[],[],[]],0,[1,1,[["smallBlind",10],["bigBlind",20],["ante",0]],false,false,null,false]]','friday, table 2','[4,3]',2,1798596604923,0,'public');
INSERT INTO "tables" VALUES(3,'poker','Omaha',1,'{"seats":6,"turnSeconds":3600,"access":"public","variant":"omahaHiLo","limit":"pot","raiseCap":4,"smallBlind":1,"bigBlind":2,"blindBy":"bigBlind","ante":0,"anteBy":"all","straddle":false,"showdown":"muck","newcomers":"free","minBuyIn":40,"maxBuyIn":400,"rejoinSeconds":0,"autoDealSeconds":0,"timeBankSeconds":60}',3,NULL,1,1798600265417,8,'[1,[[[1,0,false,0,null,false,null,0,false],[2,0,false,0,null,false,null,0,false],[3,0,false,0,null,false,null,0,false]],[6,["27c116ecec5ec7d3c508f3e083619543b89f41a3193ba442c56e2c1a9a960a6c","f35b833c5fcb0f8779748415064ac115d7cfe74095930da42ddfee91e10eb6ad",[]],false,"JsQhKs7c6sThTc3h4c5cAd9s3c9d6c2h3s",[1,2,3],[[[2,2,"player2",null],200,2,0,false,"call",false,false,0,0,0,false,false],[[3,3,"player3",null],200,2,0,false,"check",false,false,0,0,0,false,false],[[1,1,"player1",null],200,2,0,false,"call",false,false,0,0,0,false,false]],[[0,2,"smallBlind",1,false],[0,3,"bigBlind",2,false],[0,1,"call",2,false],[0,2,"call",1,false],[0,3,"check",0,false]],0,2,1,0,1798596605417,[],1798596605319,0,"omahaHiLo",null],null,[]],["99926823312e37383b8dc3452e2faa09e7c1942b62f26bcc3850fe30ad0691db","d0c0efcd5f0e47a4043e3198fa93b22b6408c53aa542786311c8f09736f1e220",[]],7,8,6,[[1,1,"player1",null],[2,2,"player2",null],[3,3,"player3",null]],[],[],[],1798596605270,1798596605417,true,null,[],[],[],[[[1,1798596605319],[2,1798596605319],[3,1798596605319]],[2,3,1],1798596605319],36,[null,"Open",0,null,[],[],[]],0,null]','omaha','[1,2,3]',3,1798596605296,0,'public');
INSERT INTO "tables" VALUES(4,'blackjack','Peek',3,'{"seats":5,"turnSeconds":3600,"access":"public","decks":6,"hitSoft17":false,"payout":"3:2","surrender":true,"resplitAces":false,"peek":true,"doubleOn":"any","doubleAfterSplit":true,"minBet":1,"maxBet":1000000,"betSeconds":600,"penetration":0.0}',2,NULL,1,1798600205630,9,'[1,[[9,[[1,3,"player3",null],[2,4,"player4",null]],[[3,2,[["8sKh",2,null]],0,1798596605630,0,false,null,true],[4,2,[["2cQs",2,null]],0,1798596605630,0,false,null,true]],"AsTs","8s2cAsKhQsTs",[["2fc36b6761cc3f279c5e19132e50f641787f4da488a80789922107c23b492ee8","52bdd656369a786bd88ab86422c0997d75ae1668fed6dad37a8babea350b89e1",[]],"347ce5f11f347726fbb95aedf964b7761c0a6aff31dab164fbeef0147908ece8","ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYcabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQeSTUVWXYZabcdefghijklmnopqrstuvwxyzAbCDEFGHIJKLMNOPQRSTdVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIfKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",6,0,0,"",false,false],[],true],null,null,[],0],["0f4d07cde183366a1281870dcc48f9c4ed7e792e9c27b0f0ea56d67468b1ec3b","3ab0f980719270f29f91582869db86481b55212517c3b63eb76f3b8e678f3049",[]],10,9,9,[[1,3,"player3",null],[2,4,"player4",null]],[],[[3,8,2],[4,8,-2]],[],1798596605498,1798596605630,true,null,[],[],[],[[[3,1798596605630],[4,1798596605630]],[3,4],1798596605630],28,[null,"Open",0,null,[],[],[]],0,null]','peek','[3,4]',2,1798596605498,0,'public');
INSERT INTO "tables" VALUES(5,'craps','Dice',4,'{"seats":6,"turnSeconds":3600,"access":"public","minBet":1,"maxBet":1000000,"odds":"3-4-5","fieldTwelve":2,"betSeconds":0}',1,NULL,1,NULL,9,'[1,[[[4,[[1,"pass",10,null,null,false],[2,"place",30,4,null,true],[3,"place",30,5,null,true],[4,"place",30,6,null,true],[5,"place",30,8,null,true],[6,"place",30,9,null,true],[7,"place",30,10,null,true]],0,[],null]],null,4,true,[],false,8,[["w","bet",4,[1,"pass",10,null,null,false],false],["w","bet",4,[2,"place",30,4,null,true],false],["w","bet",4,[3,"place",30,5,null,true],false],["w","bet",4,[4,"place",30,6,null,true],false],["w","bet",4,[5,"place",30,8,null,true],false],["w","bet",4,[6,"place",30,9,null,true],false],["w","bet",4,[7,"place",30,10,null,true],false]],0,1798596605700,0,0,false,false],["35ec209ddb7c0f68873d4f2447bad607357525a25ad22a3b6adfc95b2c59d97e","49633f9ee7bba02f525af33af87c7d2b9e1b49e012f40e56ca5f958aefd0d623",[]],11,9,null,[[1,4,"player4",null]],[],[],[],1798596605700,1798596605833,true,null,[],[],[],[[[4,1798596605700]],[],0],9,[null,"Open",0,null,[],[],[]],0,null]','dice','[4]',1,1798596605700,0,'public');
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
INSERT INTO "totals" VALUES(1,1,0,1798596605138,1,-10);
INSERT INTO "totals" VALUES(1,2,0,1798596605138,1,10);
INSERT INTO "totals" VALUES(4,3,0,1798596605587,1,2);
INSERT INTO "totals" VALUES(4,4,0,1798596605587,1,-2);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	host_id INTEGER NOT NULL, 
	options TEXT NOT NULL, 
	access TEXT NOT NULL, 
	status TEXT NOT NULL, 
	starts_by BIGINT, 
	due_at BIGINT, 
	state TEXT NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_host_id FOREIGN KEY(host_id) REFERENCES players (id)
);
INSERT INTO "tournaments" VALUES(1,'Friday',1,'{"seats":3,"turnSeconds":3600,"access":"public","buyIn":100,"entrants":4,"chips":1500,"levelSeconds":3600,"blinds":[20,40],"prizes":[70.0,30.0],"startAt":null,"variant":"holdem","limit":"no","raiseCap":4,"blindBy":"bigBlind","ante":0,"anteBy":"all","showdown":"all","autoDealSeconds":0,"timeBankSeconds":0}','public','Running',NULL,1798600204923,'[1,[1799201404801,null,"Running",[[1,null,null,0,0],[2,null,null,0,0],[3,null,null,0,0],[4,null,null,0,0]],[1,2],1,1798600204923,null,false]]');
INSERT INTO "tournaments" VALUES(2,'Saturday',2,'{"seats":9,"turnSeconds":3600,"access":"private","buyIn":50,"entrants":3,"chips":1500,"levelSeconds":300,"blinds":[20,30,50,100,150,200,300,400,600],"prizes":null,"startAt":null,"variant":"holdem","limit":"no","raiseCap":4,"blindBy":"bigBlind","ante":0,"anteBy":"all","showdown":"all","autoDealSeconds":0,"timeBankSeconds":0}','private','Open',7258118400000,NULL,'[1,[7258118400000,"4bdff3b52579ff25b76803ca","Open",[[2,null,null,0,0],[5,"default",null,0,0]],[],1,null,null,false]]');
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
INSERT INTO "visits" VALUES(1,2);
INSERT INTO "visits" VALUES(1,3);
INSERT INTO "visits" VALUES(2,1);
INSERT INTO "visits" VALUES(2,3);
INSERT INTO "visits" VALUES(3,2);
INSERT INTO "visits" VALUES(3,3);
INSERT INTO "visits" VALUES(3,4);
INSERT INTO "visits" VALUES(4,2);
INSERT INTO "visits" VALUES(4,4);
INSERT INTO "visits" VALUES(4,5);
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
CREATE INDEX ix_tournaments_public ON tournaments (access, id) WHERE access = 'public';
CREATE INDEX ix_tournaments_status ON tournaments (access, status, id) WHERE access = 'public';
CREATE INDEX ix_tournaments_starts ON tournaments (starts_by) WHERE starts_by IS NOT NULL;
CREATE INDEX ix_tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_tournaments_host ON tournaments (host_id) WHERE status IN ('Open', 'Running');
CREATE INDEX ix_entries_at_stake ON entries (player_id) WHERE at_stake;
COMMIT;
