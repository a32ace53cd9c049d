BEGIN TRANSACTION;
CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        public_key BLOB
    );
INSERT INTO "accounts" VALUES(1,'ana','ana',X'55B7FC6B3731E9EC0AA4FB6098B887698B42AD240152450552A4AC70FCBA2FB9');
INSERT INTO "accounts" VALUES(2,'bo','bo',X'97C57D925228FEFDAEE5D0F5777A54C1AE34BE8F2FF8FF7E45666CEDED30873D');
INSERT INTO "accounts" VALUES(3,'cy','cy',X'86FA9B9543ED23889870E3AA4251098B05AF51ED6C2DDC5BFABF1E66ECFCE459');
INSERT INTO "accounts" VALUES(4,'di','di',X'803F7BA795AF878CBCB21724FC579686E1BF4C77DE0B2819EAD76CA0FCEF4E7D');
INSERT INTO "accounts" VALUES(5,'ed','ed',X'C25D3303412519FD144AA8D6F81CB94798676E5A06DFD7CB2417B49AA01FB976');
INSERT INTO "accounts" VALUES(6,'fay','fay',X'741D3AB343B39676FA7C1627C28F96FD7D230F1CA4A559E9E0893FFFC6FD9645');
INSERT INTO "accounts" VALUES(7,'gus','gus',X'C0F97DF8449D831238D3CC6255858F8CAEE08F03D9218EF13640BEDA0E10A59E');
INSERT INTO "accounts" VALUES(8,'hal','hal',X'91AA7F4B508880880E7B2D4A294BA1EAB7CA2C206BBA36EDEC8F50076D72958A');
INSERT INTO "accounts" VALUES(9,'ivy','ivy',X'231B674C57930AC13264DC47C93384CB91982340BF194A647A6A85BC29CD4D58');
INSERT INTO "accounts" VALUES(10,'jo','jo',X'981B0B113D7124E7FE9D0E70B27E3DF71655B57CA5B879782959AA9512B7B789');
INSERT INTO "accounts" VALUES(11,'kit','kit',X'F3C412BE949E57CB5888F00160C460C3B296541EB10BFC67AA332273C5C1CE81');
INSERT INTO "accounts" VALUES(12,'lu','lu',X'982FCEC5E588A67403EEEC7CB7ED9EC9AB027675D5A2DD0C4B496D4779194052');
CREATE TABLE deals (id TEXT PRIMARY KEY, body BLOB NOT NULL);
INSERT INTO "deals" VALUES('61be2dfe1242df8e3c657d29a56bcc73',X'7801AD50D14EC3300C7CE72BA23C57A8B0F1C2AF54539525CE1A298B87ED0263DABF63A7E30F90AACBF9E29E2FBEF923064AFEDD4D93CF7E709E0C7083C3E0267F355E0CC0807D57ABF164D00C645383F1DED66DC01FB4D9D35A8175C4CDB77006253ED6C05C62F7008E542E52B0D94D705F48C9C912C4317C0285EA7269C97144027619C9353C62EAB1B8FC74BFFDF7DEBC1822B664A376E3383E8F262D48022CAAEDB5BC6069C2F3F13A57682759549E5E06A7DFEBE076837B53FE62991F8D17A039AF248B9E154480F48FCD37506927AD7C0C2D42650BB0049E3F5615855678D484AB58C81C2AC3FDFE74F3F6420B39F904A12F325381D6B7B9B1DA5F970935B8DA68D67E49256DCBD5B3CF13B21BCB1BF17CEE1BFC4FD3BFE8D3E1FE0B57C1A3BC');
INSERT INTO "deals" VALUES('672a2ec0c7599e7ae1cf2740fab2fa31',X'7801AD51516EC3200CFDDF292C3EA7A84AD7EEA75789AA8882D32051DCD9645B57F5EEB349778349E8F1FC30E6D9DCDD893C477780617093EBC0B101AD70EC607037E3C9000DC435351B7F3528067555BDF196F6B118DDB8A3663B5E328ABE7177C55F50890BD98BA46039112570BAD644C54E3C7C1147A8B3AF20F889EC334CA94490408C021331143A516CBE24FDB47AFBEFBDD5120C54A23DB5EBFB7ED39B34135794AADA5EC32BA552653CDDC68CE55C6795876D07BADE3AD875F0AE7C6B9E9F8957E4715AB8CEBA67AC15596FAC753DA772D6C8055F02663103B397515B3F40E5059F31D352CDE4E4B3E0E3F17277D6A1991CB479DF263971C212ADC2CA72EB6E6252E32AAAD776C829B6E9DADE3EC205BA5CDAE0FEA1D69FD1E1F8F8051D659E65');
INSERT INTO "deals" VALUES('2be861d5e0ddfd086b1961fca0c6388c',X'7B2276657273696F6E223A20312C2022626167223A20224C4E45414E3F483F534F4552455248454245554E5047574F41414C494F544558554F49445543494F4250534944465954444945454C4E4C5241554141495154595A474E4D454549534F4349565749525254524B5354544F444E4D4146414A41564F474545222C20226C61796F7574223A20222E2E542E2E2E2E742E2E2E2E542E2E2E742E2E2E2E442E442E2E2E2E742E542E2E2E2E742E2E2E742E2E2E2E542E2E2E2E442E2E2E2E2E442E2E2E2E2E2E2E442E2E2E642E2E2E442E2E2E2E2E742E2E2E642E642E2E2E742E2E2E442E2E2E642E2E2E642E2E2E442E742E2E2E642E2E442E2E642E2E2E742E442E2E2E642E2E2E642E2E2E442E2E2E742E2E2E642E642E2E2E742E2E2E2E2E442E2E2E642E2E2E442E2E2E2E2E2E2E442E2E2E2E2E442E2E2E2E542E2E2E2E742E2E2E742E2E2E2E542E742E2E2E2E442E442E2E2E2E742E2E2E542E2E2E2E742E2E2E2E542E2E20446961676F6E616C227D');
INSERT INTO "deals" VALUES('63141f74b5dba80e03edaca7e2cd7de0',X'7B2276657273696F6E223A20312C2022626167223A20224954434F5348464F45414549494859414C56494F3F524A4F494C545245535258545741493F4D474444504E54554153444455494145424F4C4E47454E4E52554551455450455A41594F4E4941474C52534D49455245414E4655414F424B5445455743564F222C20226C61796F7574223A20222E2E542E2E2E2E742E2E2E2E542E2E2E742E2E2E2E442E442E2E2E2E742E542E2E2E2E742E2E2E742E2E2E2E542E2E2E2E442E2E2E2E2E442E2E2E2E2E2E2E442E2E2E642E2E2E442E2E2E2E2E742E2E2E642E642E2E2E742E2E2E442E2E2E642E2E2E642E2E2E442E742E2E2E642E2E442E2E642E2E2E742E442E2E2E642E2E2E642E2E2E442E2E2E742E2E2E642E642E2E2E742E2E2E2E2E442E2E2E642E2E2E442E2E2E2E2E2E2E442E2E2E2E2E442E2E2E2E542E2E2E2E742E2E2E742E2E2E2E542E742E2E2E2E442E442E2E2E2E742E2E2E542E2E2E2E742E2E2E2E542E2E20446961676F6E616C227D');
INSERT INTO "deals" VALUES('8aae29c58ab348eb3d9e217d4f699940',X'7B2276657273696F6E223A20312C2022626167223A202245524452434E544C455752553F41414545554F47424F54414C495448494B504C454F504F5649534F4F494541494E4945524E5A524559493F4E53485744425855455355534A4F4F5251475645544541414E474D49594641444945544E414D4446414C5443222C20226C61796F7574223A2022542E2E642E2E2E542E2E2E642E2E542E442E2E2E742E2E2E742E2E2E442E2E2E442E2E2E642E642E2E2E442E2E642E2E442E2E2E642E2E2E442E2E642E2E2E2E442E2E2E2E2E442E2E2E2E2E742E2E2E742E2E2E742E2E2E742E2E2E642E2E2E642E642E2E2E642E2E542E2E642E2E2E442E2E2E642E2E542E2E642E2E2E642E642E2E2E642E2E2E742E2E2E742E2E2E742E2E2E742E2E2E2E2E442E2E2E2E2E442E2E2E2E642E2E442E2E2E642E2E2E442E2E642E2E442E2E2E642E642E2E2E442E2E2E442E2E2E742E2E2E742E2E2E442E542E2E642E2E2E542E2E2E642E2E54205374616E64617264227D');
INSERT INTO "deals" VALUES('89d2a0305af2ed5a7af003a58f31d753',X'7B2276657273696F6E223A20312C20226E616D65223A2022656173792D31222C2022686569676874223A20352C20227769647468223A20342C2022626C6F636B73223A205B5B302C20302C20322C20315D2C205B302C20312C20312C20315D2C205B302C20322C20322C20315D2C205B302C20332C20312C20315D2C205B312C20312C20312C20315D2C205B312C20332C20312C20315D2C205B322C20302C20312C20325D2C205B322C20322C20322C20325D2C205B342C20302C20312C20325D2C205B342C20322C20312C20315D2C205B342C20332C20312C20315D5D2C2022676F616C223A205B5B332C20312C20322C20325D5D2C2022736F6C7574696F6E223A205B5B382C20332C20305D2C205B392C20342C20305D2C205B31302C20342C20315D2C205B372C20332C20325D2C205B362C20322C20325D2C205B382C20322C20305D2C205B31302C20332C20315D2C205B31302C20332C20305D2C205B372C20332C20315D5D7D');
INSERT INTO "deals" VALUES('8007a0497bd871c336679040b34f4a40',X'78016590D16E85200C86EFF714A4D75ECCED2C59F62AC618947A20417005E69CF1DDD7E2D9D51253DAAFF0FFAD078C5193810FD57590A151A0258C1236E81BD55DC0092812F68B1AC92B0D92F98B56051440120AF42C01543C26B63820E8053981947530E2CB5D836922B7661783B4F00B69575B24A3D21409939A2329EDBDDA6C54B30B46B96A93DC4FD5BA7DDF4426E11483119BF6FD596A1B2963CA0C5EB95CA30B390DE33E780CF76C19776DA3F87B69E4C21BE7AD0CFBB8B8220D73A16CF9F4983312BFB87435B970E70A504F56ACAD4EC3676192A9E0A3A658B28C376B9FF03C9F0E909564BC0EC8D5C5F940F96D30C565A9CBFF6FFDC974FDF90BF10A7D46');
CREATE TABLE endings (
        number INTEGER PRIMARY KEY,
        round INTEGER NOT NULL UNIQUE,
        ended_at REAL NOT NULL,
        summary TEXT NOT NULL,
        daily TEXT,
        player_count INTEGER NOT NULL,
        standings TEXT NOT NULL
    );
INSERT INTO "endings" VALUES(1,4792634723316010,1.79822529716018772124e+09,'classic, 4x4, 50:00',NULL,4,'[{"name":"ana","score":1,"place":3,"bot":null},{"name":"bo","score":4,"place":2,"bot":null},{"name":"cy","score":13,"place":1,"bot":null},{"name":"Owl","score":0,"place":4,"bot":"easy"}]');
INSERT INTO "endings" VALUES(2,5827934330040669,1.79822529774281263353e+09,'scrabble, Diagonal, 2 players',NULL,2,'[{"name":"di","score":4,"place":2,"bot":null},{"name":"ed","score":2,"place":1,"bot":null}]');
INSERT INTO "endings" VALUES(3,5227977772533367,1.79822529796506237979e+09,'blocks, easy-1, possible in 8',NULL,2,'[{"name":"gus","score":100,"place":1,"bot":null},{"name":"hal","score":0,"place":2,"bot":null}]');
INSERT INTO "endings" VALUES(4,562999088606653,1798225298.15614,'daily, 4x4, 3:00','boggle 2026-12-25 4391bc024ef6b581',1,'[{"name":"ivy","score":0,"place":null,"bot":null}]');
CREATE TABLE identity (server_id TEXT NOT NULL, daily_secret TEXT NOT NULL);
INSERT INTO "identity" VALUES('1678bfe912d956daf30a63bdbfe6ce36','9218efd1b2920e2316d43f877f1a4fae');
CREATE TABLE log (
        address TEXT NOT NULL,
        batch INTEGER NOT NULL,
        events TEXT NOT NULL,
        PRIMARY KEY (address, batch)
    );
INSERT INTO "log" VALUES('127.0.0.1 37797',45,'[[5084800821071117,0,{"at":0.0,"player":"ana","joins":{"handicap":"","bot":"","account":1}}],[5084800821071117,1,{"at":0.0,"player":"bo","joins":{"handicap":"5+ x2","bot":"","account":2}}],[5084800821071117,2,{"at":0.0,"player":"Owl","joins":{"handicap":"","bot":"easy","account":null}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',46,'[[5084800821071117,3,{"at":0.003,"player":"guest","joins":{"handicap":"","bot":"","account":null}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',47,'[[5084800821071117,4,{"at":0.007,"player":"guest","word":"frost","points":2,"id":"frost"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',48,'[[5084800821071117,5,{"at":0.009,"player":"ana","word":"friendly","points":11,"id":"friendly"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',49,'[[5084800821071117,6,{"at":0.01,"player":"ana","word":"ride","points":1,"id":"ride"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',50,'[[5084800821071117,7,{"at":0.012,"player":"ana","hint":"friend"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',51,'[[5084800821071117,8,{"at":0.02,"player":"bo","word":"rides","points":2,"id":"rides"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',57,'[[5827934330040669,0,{"at":0.0,"player":"di","joins":{"handicap":"","bot":"","account":4,"party":[]}}],[5827934330040669,1,{"at":0.0,"player":"ed","joins":{"handicap":"","bot":"","account":5,"party":[]}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',58,'[[5827934330040669,2,{"at":0.003,"player":"di","do":"play","play":[112,false,"AE",4,"AE"],"id":"8H"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',59,'[[5827934330040669,3,{"at":0.007,"player":"ed","do":"hint"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',60,'[[5827934330040669,4,{"at":0.009,"player":"ed","do":"play","play":[113,true,"EE",2,"E"],"id":"I8"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',61,'[[5827934330040669,5,{"at":0.011,"player":"di","do":"swap","tiles":"?E","bag":"OTERNSCRFTIEYUUEIMOFXIEAOGITCVEIAGSYIJRGIUDSDTEZIQPI?TONLMORTDALADNPAAONEBKOLVAAWWE","id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',62,'[[5827934330040669,6,{"at":0.013,"player":"ed","do":"pass","id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',63,'[[5827934330040669,7,{"at":0.014,"player":"di","do":"resign","players":[0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',65,'[[5827934330040669,8,{"at":0.199,"player":"di","do":"review","best":[[111,false,"AH",10,"AH"],[97,false,"EE",6,"EE"],[129,true,"HH",21,"HH"],[129,true,"BE",14,"BE"],[129,true,"HH",21,"HH"]]}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',66,'[[720493303908303,0,{"at":0.0,"player":"ed","joins":{"handicap":"","bot":"","account":5,"party":[]}}],[720493303908303,1,{"at":0.0,"player":"di","joins":{"handicap":"","bot":"","account":4,"party":[]}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',67,'[[720493303908303,2,{"at":0.003,"player":"ed","do":"play","play":[112,false,"CF",14,"CF"],"id":"8H"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',68,'[[720493303908303,3,{"at":0.005,"player":"di","do":"play","play":[113,true,"FA",5,"A"],"id":"I8"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',69,'[[720493303908303,4,{"at":0.007,"player":"ed","do":"play","play":[128,false,"AA",3,"A"],"id":"9I"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',70,'[[720493303908303,5,{"at":0.009,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',71,'[[720493303908303,6,{"at":0.01,"player":"di","do":"decline","id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',72,'[[720493303908303,7,{"at":0.012,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',73,'[[720493303908303,8,{"at":0.014,"player":"di","do":"agree","id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',77,'[[2785128424395300,0,{"at":0.0,"player":"fay","joins":{"handicap":"","bot":"","account":6,"party":["flo"]}}],[2785128424395300,1,{"at":0.0,"player":"Owl","joins":{"handicap":"","bot":"expert","account":null,"party":[]}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',78,'[[2785128424395300,2,{"at":0.003,"player":"fay","do":"play","play":[112,false,"CD",10,"CD"],"id":"8H"}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',82,'[[5227977772533367,0,{"at":0.0,"player":"gus","joins":{"handicap":"","bot":"","account":7}}],[5227977772533367,1,{"at":0.0,"player":"hal","joins":{"handicap":"","bot":"","account":8}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',83,'[[5227977772533367,2,{"at":0.003,"player":"gus","shift":[8,3,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',84,'[[5227977772533367,3,{"at":0.005,"player":"gus","shift":[9,4,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',85,'[[5227977772533367,4,{"at":0.006,"player":"gus","shift":[10,4,1],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',86,'[[5227977772533367,5,{"at":0.008,"player":"gus","shift":[7,3,2],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',87,'[[5227977772533367,6,{"at":0.01,"player":"gus","shift":[6,2,2],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',88,'[[5227977772533367,7,{"at":0.012,"player":"gus","shift":[8,2,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',89,'[[5227977772533367,8,{"at":0.013,"player":"gus","shift":[10,3,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',90,'[[5227977772533367,9,{"at":0.015,"player":"gus","shift":[7,3,1],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',93,'[[8420023408529358,0,{"at":0.0,"player":"gus","joins":{"handicap":"","bot":"","account":7}}],[8420023408529358,1,{"at":0.0,"player":"hal","joins":{"handicap":"","bot":"","account":8}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',94,'[[8420023408529358,2,{"at":0.004,"player":"gus","shift":[8,3,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',95,'[[8420023408529358,3,{"at":0.007,"player":"gus","hint":true}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',96,'[[8420023408529358,4,{"at":0.008,"player":"hal","shift":[8,3,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',97,'[[8420023408529358,5,{"at":0.01,"player":"hal","shift":[9,4,0],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',98,'[[8420023408529358,6,{"at":0.012,"player":"hal","shift":[10,4,1],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',99,'[[8420023408529358,7,{"at":0.013,"player":"hal","shift":[7,3,2],"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',100,'[[8420023408529358,8,{"at":0.015,"player":"hal","keep":3,"id":null}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',102,'[[562999088606653,0,{"at":0.0,"player":"ivy","joins":{"handicap":"","bot":"","account":9}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',105,'[[1898678116932907,0,{"at":0.0,"player":"jo","joins":{"handicap":"","bot":"","account":10}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',107,'[[733364942648522,0,{"at":0.0,"player":"kit","joins":{"handicap":"","bot":"","account":11}}],[733364942648522,1,{"at":0.0,"player":"ana''s ghost","joins":{"handicap":"","bot":"ghost","account":null}}]]');
INSERT INTO "log" VALUES('127.0.0.1 37797',108,'[[733364942648522,2,{"at":0.006,"player":"kit","word":"trend","points":2,"id":"trend"}]]');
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
INSERT INTO "plays" VALUES(1,1,'boggle',1,37.5,'friend',3,0,1,NULL,'{"found":["friend","deal","lend"],"missed":["friendly","frost","ride","rides","trend"]}');
INSERT INTO "plays" VALUES(2,1,'boggle',4,60.0,'friend',2,0,1,NULL,'{"found":["friend","frost","rides"],"missed":["friendly","trend"]}');
INSERT INTO "plays" VALUES(3,1,'boggle',13,25.0,'friendly',1,1,1,NULL,'{"found":["friendly","trend"],"missed":["deal","friend","frost","lend","ride","rides"]}');
INSERT INTO "plays" VALUES(4,2,'scrabble',4,1.29032258064516121005e+01,'ae',2,0,0,NULL,'{"plays":[["ae",4]],"bingos":0}');
INSERT INTO "plays" VALUES(5,2,'scrabble',2,10.0,'ee',1,1,0,NULL,'{"plays":[["ee",2]],"bingos":0}');
INSERT INTO "plays" VALUES(7,3,'blocks',100,100.0,'8 moves',1,1,1,NULL,'{"moves":8,"seconds":0.015,"hints":0}');
INSERT INTO "plays" VALUES(8,3,'blocks',0,0.0,'',2,0,1,NULL,'{"moves":0,"seconds":null,"hints":0}');
INSERT INTO "plays" VALUES(9,4,'boggle',0,0.0,'',NULL,0,1,'boggle 2026-12-25 4391bc024ef6b581','{"found":[],"missed":["rid","ride"]}');
CREATE TABLE rooms (
        address TEXT NOT NULL,
        key TEXT NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (address, key)
    );
INSERT INTO "rooms" VALUES('127.0.0.1 37797','den','{"name":"Den","game":"boggle","origin":"1a6f5f43a20db8af","settings":{"game":{"rules":"classic","size":"5x5","time":"3000.0","shortest":"4","wildcards":"1","hints":"on","board":""},"room":{"rounds":2,"lockable":true,"lock":"afcac6851c7ebaf4:550435bef2bfac646b10c63e65e148462f92bd9f4fc542cd12820aa3bdc21162","private":false,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"classic","rounds":2,"started":2,"totals":{"ana":1,"bo":4,"cy":13,"Owl":0}},"current":5084800821071117,"rounds":[{"id":4792634723316010,"started":846.368624984,"stopped_at":0.0,"closing":{"number":1,"totals":{"ana":1,"bo":4,"cy":13,"Owl":0},"match":{"rounds":2,"over":false,"leaders":["cy"]}}},{"id":5084800821071117,"started":846.566843634,"stopped_at":0.0,"closing":null}],"seats":[{"name":"ana","token":"MrvDQ1RuEJPxgHhS-FU5zp3G0US4gN2sYVmd6GWmRCA","owner":1,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":4792634723316010,"party":[]},{"name":"bo","token":"zHnPbqF70aa0eNybLcXaMHRNnh3xYeSuh40Y080-2k4","owner":2,"counts":true,"status":"done","bot":"","handicap":"5+ x2","has_played":true,"is_present":true,"is_on_results":false,"last_round":4792634723316010,"party":[]},{"name":"Owl","token":"QDuGSDEzAunGQ-WVTeiLt6MsZh0YzrCECOtrg9uxfGk","owner":null,"counts":false,"status":"playing","bot":"easy","handicap":"","has_played":false,"is_present":false,"is_on_results":false,"last_round":null,"party":[]},{"name":"guest","token":"4o90795pQ1qnhSiPJQTjxE0fvP-PZBiyKzdoRtHz6uk","owner":null,"counts":false,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":null,"party":[]}],"departed":[{"name":"cy","token":"tn03K-y8RAe25sVefy4rULZpWborXoe9nBj-aNNmlX4","owner":3,"counts":true,"status":"waiting","bot":"","handicap":"","has_played":true,"is_present":false,"is_on_results":true,"last_round":4792634723316010,"party":[]}]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797','nook','{"name":"nook","game":"scrabble","origin":"","settings":{"game":{"layout":"..T....t....T...t....D.D....t.T....t...t....T....D.....D.......D...d...D.....t...d.d...t...D...d...d...D.t...d..D..d...t.D...d...d...D...t...d.d...t.....D...d...D.......D.....D....T....t...t....T.t....D.D....t...T....t....T.. Diagonal","time":"1200.0","hints":"on"},"room":{"rounds":null,"lockable":true,"lock":"","private":false,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"scrabble","rounds":null,"started":2,"totals":{"di":4,"ed":2}},"current":720493303908303,"rounds":[{"id":720493303908303,"started":846.974945806,"stopped_at":0.0,"closing":null},{"id":5827934330040669,"started":846.771523986,"stopped_at":0.0,"closing":{"number":1,"totals":{"di":4,"ed":2},"match":{"rounds":null,"over":false,"leaders":["di"]}}}],"seats":[{"name":"di","token":"3VbCOOJqRSTyP8E4vXIJ_iFwPsmtAdtwIwBrgfn8EsY","owner":4,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5827934330040669,"party":[]},{"name":"ed","token":"0NlzpCZckV_oaBtFe2IDsM8uNEvwf-gQXX0ccW_TcgQ","owner":5,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5827934330040669,"party":[]}],"departed":[]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797','porch','{"name":"porch","game":"scrabble","origin":"","settings":{"game":{"layout":"T..d...T...d..T.D...t...t...D...D...d.d...D..d..D...d...D..d....D.....D.....t...t...t...t...d...d.d...d..T..d...D...d..T..d...d.d...d...t...t...t...t.....D.....D....d..D...d...D..d..D...d.d...D...D...t...t...D.T..d...T...d..T Standard","time":"0","hints":"off"},"room":{"rounds":null,"lockable":true,"lock":"","private":false,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"scrabble","rounds":null,"started":1,"totals":{}},"current":2785128424395300,"rounds":[{"id":2785128424395300,"started":847.076108774,"stopped_at":0.0,"closing":null}],"seats":[{"name":"fay","token":"R0JPh4v2EB_bh0moCFKLPFevGo2OqJzGHSPQ48-U7OM","owner":6,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":null,"party":["flo"]},{"name":"Owl","token":"YmHjMcvU3gJEkm7NX3vv1PCDS43PC0xvYXcWrSQN9oc","owner":null,"counts":false,"status":"playing","bot":"expert","handicap":"","has_played":false,"is_present":false,"is_on_results":false,"last_round":null,"party":[]}],"departed":[]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797','yard','{"name":"yard","game":"blocks","origin":"","settings":{"game":{"puzzle":"easy-2","time":"2400.0","hints":"on"},"room":{"rounds":null,"lockable":true,"lock":"","private":false,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"blocks","rounds":null,"started":2,"totals":{"gus":100,"hal":0}},"current":8420023408529358,"rounds":[{"id":5227977772533367,"started":847.177439857,"stopped_at":0.0,"closing":{"number":1,"totals":{"gus":100,"hal":0},"match":{"rounds":null,"over":false,"leaders":["gus"]}}},{"id":8420023408529358,"started":847.27890958,"stopped_at":0.0,"closing":null}],"seats":[{"name":"gus","token":"dMDb-AerzYg4decpnvNRBdjoFACGGGzryYrxrDrmIbA","owner":7,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5227977772533367,"party":[]},{"name":"hal","token":"bCEVxX8KmClYwOAu95JqzHndkPS2rFOKi4XkYrKUy70","owner":8,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":5227977772533367,"party":[]}],"departed":[]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797',' 43a9e56fbfe01fb9','{"name":"daily","game":"boggle","origin":"1a6f5f43a20db8af","settings":{"game":{"board":""},"room":{"rounds":null,"lockable":false,"lock":"","private":true,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"standard","rounds":null,"started":1,"totals":{"ivy":0}},"current":null,"rounds":[{"id":562999088606653,"started":847.378236022,"stopped_at":0.0,"closing":{"number":1,"totals":{"ivy":0},"match":{"rounds":null,"over":false,"leaders":["ivy"]}}}],"seats":[{"name":"ivy","token":"K7oshne1HRh97yHqT4sYMDpu2milSmrBMh6VwyAK-CU","owner":9,"counts":true,"status":"waiting","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":true,"last_round":562999088606653,"party":[]}],"departed":[]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797',' b2217a6de0d16a8e','{"name":"daily","game":"boggle","origin":"1a6f5f43a20db8af","settings":{"game":{"board":""},"room":{"rounds":null,"lockable":false,"lock":"","private":true,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"standard","rounds":null,"started":1,"totals":{}},"current":1898678116932907,"rounds":[{"id":1898678116932907,"started":847.480418522,"stopped_at":0.0,"closing":null}],"seats":[{"name":"jo","token":"cLY2aoM7PZgA3tYe7RdhfOdV8i_3sMddtbW8Q0VtztE","owner":10,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":null,"party":[]}],"departed":[]}');
INSERT INTO "rooms" VALUES('127.0.0.1 37797',' 3af2010cdcd95f4b','{"name":"ghost","game":"boggle","origin":"1a6f5f43a20db8af","settings":{"game":{"board":""},"room":{"rounds":null,"lockable":false,"lock":"","private":true,"payer":"127.0.0.1"}},"players_needed":1,"match":{"rules_name":"standard","rounds":null,"started":1,"totals":{}},"current":733364942648522,"rounds":[{"id":733364942648522,"started":847.582351124,"stopped_at":0.0,"closing":null}],"seats":[{"name":"kit","token":"_RcnIAPJ_Bns0aQv7FLSRFwlt3p6rQRgzxdB-9c-wbY","owner":11,"counts":true,"status":"playing","bot":"","handicap":"","has_played":true,"is_present":true,"is_on_results":false,"last_round":null,"party":[]},{"name":"ana''s ghost","token":"3x_ReR4SynZCarRBJGdg5p7txv7k3hXOYfy4Pn6w1CA","owner":null,"counts":false,"status":"playing","bot":"ghost","handicap":"","has_played":false,"is_present":false,"is_on_results":false,"last_round":null,"party":[]}],"departed":[]}');
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        deal TEXT NOT NULL,
        setup TEXT NOT NULL,
        events TEXT
    );
INSERT INTO "rounds" VALUES(562999088606653,'boggle','8007a0497bd871c336679040b34f4a40','{"seed":11532696391909710209,"hints":false,"occasion":{"kind":"daily","title":"daily 2026-12-25","daily":"boggle 2026-12-25 4391bc024ef6b581","ghosts":{},"planted":[]}}','[{"at":0.0,"player":"ivy","joins":{"handicap":"","bot":"","account":9}}]');
INSERT INTO "rounds" VALUES(720493303908303,'scrabble','63141f74b5dba80e03edaca7e2cd7de0','{"seconds":1200.0,"hints":true}',NULL);
INSERT INTO "rounds" VALUES(733364942648522,'boggle','61be2dfe1242df8e3c657d29a56bcc73','{"seed":7309260719289145044,"hints":false,"occasion":{"kind":"ghost","title":"ghost of round 1","daily":null,"ghosts":{"ana''s ghost":[[0.006,"friend"],[0.007,"deal"],[0.009,"lend"]]},"planted":[]}}',NULL);
INSERT INTO "rounds" VALUES(1898678116932907,'boggle','8007a0497bd871c336679040b34f4a40','{"seed":17147568651563440625,"hints":false,"occasion":{"kind":"daily","title":"daily 2026-12-25","daily":"boggle 2026-12-25 4391bc024ef6b581","ghosts":{},"planted":[]}}',NULL);
INSERT INTO "rounds" VALUES(2785128424395300,'scrabble','8aae29c58ab348eb3d9e217d4f699940','{"seconds":0,"hints":false}',NULL);
INSERT INTO "rounds" VALUES(4792634723316010,'boggle','61be2dfe1242df8e3c657d29a56bcc73','{"seed":2530756312210102566,"hints":true,"occasion":null}','[{"at":0.0,"player":"ana","joins":{"handicap":"","bot":"","account":1}},{"at":0.0,"player":"bo","joins":{"handicap":"5+ x2","bot":"","account":2}},{"at":0.0,"player":"cy","joins":{"handicap":"","bot":"","account":3}},{"at":0.0,"player":"Owl","joins":{"handicap":"","bot":"easy","account":null}},{"at":0.006,"player":"ana","word":"friend","points":3,"id":"friend"},{"at":0.007,"player":"ana","word":"deal","points":1,"id":"deal"},{"at":0.009,"player":"ana","word":"lend","points":1,"id":"lend"},{"at":0.011,"player":"bo","word":"friend","points":3,"id":"friend"},{"at":0.012,"player":"bo","word":"frost","points":2,"id":"frost"},{"at":0.014,"player":"bo","word":"rides","points":2,"id":"rides"},{"at":0.016,"player":"cy","word":"friendly","points":11,"id":"friendly"},{"at":0.018,"player":"cy","word":"trend","points":2,"id":"trend"},{"at":743.291,"player":"Owl","word":"deal","points":1,"id":null},{"at":2217.725,"player":"Owl","word":"frost","points":2,"id":null}]');
INSERT INTO "rounds" VALUES(5084800821071117,'boggle','672a2ec0c7599e7ae1cf2740fab2fa31','{"seed":10271557135900302887,"hints":true,"occasion":null}',NULL);
INSERT INTO "rounds" VALUES(5227977772533367,'blocks','89d2a0305af2ed5a7af003a58f31d753','{"seconds":2400.0,"hints":true}','[{"at":0.0,"player":"gus","joins":{"handicap":"","bot":"","account":7}},{"at":0.0,"player":"hal","joins":{"handicap":"","bot":"","account":8}},{"at":0.003,"player":"gus","shift":[8,3,0],"id":null},{"at":0.005,"player":"gus","shift":[9,4,0],"id":null},{"at":0.006,"player":"gus","shift":[10,4,1],"id":null},{"at":0.008,"player":"gus","shift":[7,3,2],"id":null},{"at":0.01,"player":"gus","shift":[6,2,2],"id":null},{"at":0.012,"player":"gus","shift":[8,2,0],"id":null},{"at":0.013,"player":"gus","shift":[10,3,0],"id":null},{"at":0.015,"player":"gus","shift":[7,3,1],"id":null}]');
INSERT INTO "rounds" VALUES(5827934330040669,'scrabble','2be861d5e0ddfd086b1961fca0c6388c','{"seconds":1200.0,"hints":true}','[{"at":0.0,"player":"di","joins":{"handicap":"","bot":"","account":4,"party":[]}},{"at":0.0,"player":"ed","joins":{"handicap":"","bot":"","account":5,"party":[]}},{"at":0.003,"player":"di","do":"play","play":[112,false,"AE",4,"AE"],"id":"8H"},{"at":0.007,"player":"ed","do":"hint"},{"at":0.009,"player":"ed","do":"play","play":[113,true,"EE",2,"E"],"id":"I8"},{"at":0.011,"player":"di","do":"swap","tiles":"?E","bag":"OTERNSCRFTIEYUUEIMOFXIEAOGITCVEIAGSYIJRGIUDSDTEZIQPI?TONLMORTDALADNPAAONEBKOLVAAWWE","id":null},{"at":0.013,"player":"ed","do":"pass","id":null},{"at":0.014,"player":"di","do":"resign","players":[0],"id":null},{"at":0.199,"player":"di","do":"review","best":[[111,false,"AH",10,"AH"],[97,false,"EE",6,"EE"],[129,true,"HH",21,"HH"],[129,true,"BE",14,"BE"],[129,true,"HH",21,"HH"]]}]');
INSERT INTO "rounds" VALUES(8420023408529358,'blocks','89d2a0305af2ed5a7af003a58f31d753','{"seconds":2400.0,"hints":true}',NULL);
CREATE TABLE saves (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL,
        line TEXT NOT NULL,
        deal TEXT NOT NULL,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        game TEXT NOT NULL,
        saved_at REAL NOT NULL,
        summary TEXT NOT NULL,
        setup TEXT NOT NULL,
        events TEXT NOT NULL,
        UNIQUE (account, line, name_key)
    );
INSERT INTO "saves" VALUES(1,5,'63141f74b5dba80e03edaca7e2cd7de0','63141f74b5dba80e03edaca7e2cd7de0','Sunday','sunday','scrabble',1.79822529776117253307e+09,'ed 14, di 5; 83 in the bag','{"seconds":1200.0,"hints":true}','[{"at":0.0,"player":"ed","joins":{"handicap":"","bot":"","account":5,"party":[]}},{"at":0.0,"player":"di","joins":{"handicap":"","bot":"","account":4,"party":[]}},{"at":0.003,"player":"ed","do":"play","play":[112,false,"CF",14,"CF"],"id":"8H"},{"at":0.005,"player":"di","do":"play","play":[113,true,"FA",5,"A"],"id":"I8"},{"at":0.007,"player":"ed","do":"play","play":[128,false,"AA",3,"A"],"id":"9I"},{"at":0.009,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null},{"at":0.01,"player":"di","do":"decline","id":null},{"at":0.012,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null},{"at":0.014,"player":"di","do":"agree","id":null}]');
INSERT INTO "saves" VALUES(2,4,'63141f74b5dba80e03edaca7e2cd7de0','63141f74b5dba80e03edaca7e2cd7de0','Sunday','sunday','scrabble',1.79822529776117253307e+09,'ed 14, di 5; 83 in the bag','{"seconds":1200.0,"hints":true}','[{"at":0.0,"player":"ed","joins":{"handicap":"","bot":"","account":5,"party":[]}},{"at":0.0,"player":"di","joins":{"handicap":"","bot":"","account":4,"party":[]}},{"at":0.003,"player":"ed","do":"play","play":[112,false,"CF",14,"CF"],"id":"8H"},{"at":0.005,"player":"di","do":"play","play":[113,true,"FA",5,"A"],"id":"I8"},{"at":0.007,"player":"ed","do":"play","play":[128,false,"AA",3,"A"],"id":"9I"},{"at":0.009,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null},{"at":0.01,"player":"di","do":"decline","id":null},{"at":0.012,"player":"ed","do":"propose","change":{"kind":"undo","turn":2},"awaited":["di"],"id":null},{"at":0.014,"player":"di","do":"agree","id":null}]');
CREATE TABLE servers (
        address TEXT PRIMARY KEY,
        clock REAL NOT NULL,
        seen_at REAL NOT NULL,
        kept_seconds REAL NOT NULL
    );
INSERT INTO "servers" VALUES('127.0.0.1 37797',847.58840504,1.79822529835886168484e+09,3600.0);
CREATE INDEX accounts_by_key ON accounts (public_key);
CREATE INDEX plays_by_ending ON plays (ending);
CREATE INDEX ranked_plays ON plays (game, account, won, percent) WHERE ranked;
CREATE UNIQUE INDEX daily_tries ON plays (daily, account) WHERE daily IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('saves',2);
COMMIT;
PRAGMA application_id = 1312976743;
PRAGMA user_version = 2;
