--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: hold_lease(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.hold_lease(held bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM nodes WHERE lease = held AND expires_at > clock_timestamp() FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'this node has lost its lease';
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: admission; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.admission (
    guests bigint NOT NULL,
    registration bigint NOT NULL
);


--
-- Name: games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.games (
    serial bigint NOT NULL,
    finished_at bigint NOT NULL,
    summary text NOT NULL COLLATE pg_catalog."C",
    score text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: hidden_chat; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hidden_chat (
    reader text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: journal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.journal (
    room text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    at bigint NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nodes (
    lease bigint NOT NULL,
    address text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: nodes_lease_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.nodes ALTER COLUMN lease ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.nodes_lease_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    folded text NOT NULL COLLATE pg_catalog."C",
    as_written text NOT NULL COLLATE pg_catalog."C",
    in_capitals text NOT NULL COLLATE pg_catalog."C",
    password text COLLATE pg_catalog."C",
    registration bytea,
    host bigint DEFAULT 0 NOT NULL,
    since bigint NOT NULL
);


--
-- Name: ratings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ratings (
    player text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    rated_games bigint NOT NULL,
    value double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    at bigint NOT NULL,
    room text NOT NULL COLLATE pg_catalog."C",
    private bigint NOT NULL
);


--
-- Name: receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.receipts (
    player text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    fingerprint bytea NOT NULL,
    room text COLLATE pg_catalog."C",
    after_event bigint,
    last_event bigint,
    at bigint NOT NULL
);


--
-- Name: rooms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rooms (
    id text NOT NULL COLLATE pg_catalog."C",
    finished_at bigint,
    owner bigint DEFAULT 0 NOT NULL,
    listing text COLLATE pg_catalog."C"
);


--
-- Name: sanctions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sanctions (
    player text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    expires_at bigint
);


--
-- Name: shelves; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shelves (
    shelf text NOT NULL COLLATE pg_catalog."C",
    finished_at bigint NOT NULL,
    serial bigint NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    player text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    wins bigint NOT NULL,
    draws bigint NOT NULL,
    losses bigint NOT NULL,
    rated_games bigint DEFAULT 0 NOT NULL,
    rating double precision
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    label text COLLATE pg_catalog."C",
    issued_at bigint NOT NULL,
    expires_at bigint
);


--
-- Name: xiangqi; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.xiangqi (
    version bigint NOT NULL,
    certificate text NOT NULL,
    private_key text NOT NULL
);


--
-- Data for Name: admission; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.admission VALUES (1, 0);


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.games VALUES (1, 1798240685596168, '{"room":"mmsg87r0","settings":{"game":"xiangqi","time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"host":"xrtxxdmvd4khwmqt","players":{"first":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}},"second":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}},"outcome":{"winner":"first","reason":"checkmate"},"particulars":{"ratings":{"first":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}},"second":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}},"plies":9}', '{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":["h2e2","h7e7","e2e6","e7e3","b2b4","a6a5","e6e5","a5a4","b4e4"]}');
INSERT INTO public.games VALUES (2, 1798240685690472, '{"room":"djz1ftt6","settings":{"game":"xiangqi","time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"host":"xrtxxdmvd4khwmqt","players":{"first":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}},"second":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}},"outcome":{"winner":null,"reason":"agreement"},"particulars":{"ratings":{"first":{"before":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1},"after":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}},"second":{"before":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1},"after":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}}}},"plies":0}', '{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[]}');
INSERT INTO public.games VALUES (3, 1798240685824092, '{"room":"1h589hfw","settings":{"game":{"gomoku":{"size":15,"exact_five":true}},"time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"host":"42pmga8z49jqsx3x","players":{"first":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}},"second":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}},"outcome":{"winner":"first","reason":"five_in_a_row"},"particulars":{"winning":["h8","i9","j10","k11","l12"],"ratings":{"first":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}},"second":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}},"plies":9}', '{"start_fen":"15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b","moves":["h8","a1","i9","a2","k11","a3","l12","a4","j10"]}');
INSERT INTO public.games VALUES (4, 1798240685909185, '{"room":"3b2jdgqp","settings":{"game":"xiangqi","time_control":{"bank":50000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"host":"42pmga8z49jqsx3x","players":{"first":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}},"second":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}}},"outcome":{"winner":"second","reason":"timeout"},"particulars":{"ratings":{"first":{"before":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2},"after":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"second":{"before":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2},"after":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}},"plies":0}', '{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[]}');
INSERT INTO public.games VALUES (5, 1798240686070011, '{"room":"ma7ped9r","settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":true,"local":false,"rated":false},"host":"xrtxxdmvd4khwmqt","players":{"first":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"second":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}},"outcome":{"winner":"second","reason":"perpetual_chase"},"particulars":{"ruling":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"b1"}],"victim":{"piece":"cannon","square":"a6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":0,"moves":["b1a1","a6b6","a1b1","b6a6","b1a1","a6b6","a1b1","b6a6"],"description":"Black wins by perpetual chase: Red''s rook on b1 chases Black''s cannon on a6 on every turn in the sequence b1a1 a6b6 a1b1 b6a6."}},"plies":8}', '{"start_fen":"3k5/9/9/c8/9/9/9/9/1R7/5K3 w - - 0 1","moves":["b1a1","a6b6","a1b1","b6a6","b1a1","a6b6","a1b1","b6a6"]}');
INSERT INTO public.games VALUES (6, 1798240686092399, '{"room":"3ktfsmxk1brewz3axkef4k92","settings":{"game":"xiangqi","time_control":null,"private":true,"require_ready":false,"local":false,"rated":false},"host":"xrtxxdmvd4khwmqt","players":{"first":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"second":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}},"outcome":{"winner":"first","reason":"surrender"},"particulars":{},"plies":0}', '{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[]}');
INSERT INTO public.games VALUES (7, 1798240686140701, '{"room":"9tzq0vcm","settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false},"host":"service-c2e0c347e274d2c3","players":{"first":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"second":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}},"outcome":{"winner":null,"reason":"aborted"},"particulars":{"closed":true},"plies":0}', '{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[]}');


--
-- Data for Name: hidden_chat; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.hidden_chat VALUES ('xrtxxdmvd4khwmqt', 'hjhch3d91v1dshf2');


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.journal VALUES ('mmsg87r0', 1, 1798240685462183, '{"created":{"settings":{"game":"xiangqi","time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 2, 1798240685462183, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 3, 1798240685478482, '{"joined":{"seat":"second","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 4, 1798240685478482, '{"started":{"clocks":{"banks":{"first":600000000,"second":600000000},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 5, 1798240685496395, '{"moved":{"seat":"first","played":"h2e2","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":599989448,"second":600000000},"turn":"second","spent":0},"charged":10552,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 6, 1798240685501388, '{"moved":{"seat":"second","played":"h7e7","board":{"fen":"rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":599989448,"second":599996501},"turn":"first","spent":0},"charged":3499,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 7, 1798240685515952, '{"moved":{"seat":"first","played":"e2e6","board":{"fen":"rnbakabnr/9/1c2c4/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2","turn":"second","check":true,"ply":3},"clocks":{"banks":{"first":599980107,"second":599996501},"turn":"second","spent":0},"charged":9341,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 8, 1798240685534014, '{"moved":{"seat":"second","played":"e7e3","board":{"fen":"rnbakabnr/9/1c7/p1p1C1p1p/9/9/P1P1c1P1P/1C7/9/RNBAKABNR w - - 0 3","turn":"first","check":false,"ply":4},"clocks":{"banks":{"first":599980107,"second":599980954},"turn":"first","spent":0},"charged":15547,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 9, 1798240685548407, '{"moved":{"seat":"first","played":"b2b4","board":{"fen":"rnbakabnr/9/1c7/p1p1C1p1p/9/1C7/P1P1c1P1P/9/9/RNBAKABNR b - - 1 3","turn":"second","check":false,"ply":5},"clocks":{"banks":{"first":599974206,"second":599980954},"turn":"second","spent":0},"charged":5901,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 10, 1798240685559636, '{"moved":{"seat":"second","played":"a6a5","board":{"fen":"rnbakabnr/9/1c7/2p1C1p1p/p8/1C7/P1P1c1P1P/9/9/RNBAKABNR w - - 2 4","turn":"first","check":false,"ply":6},"clocks":{"banks":{"first":599974206,"second":599972673},"turn":"first","spent":0},"charged":8281,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 11, 1798240685570321, '{"moved":{"seat":"first","played":"e6e5","board":{"fen":"rnbakabnr/9/1c7/2p3p1p/p3C4/1C7/P1P1c1P1P/9/9/RNBAKABNR b - - 3 4","turn":"second","check":false,"ply":7},"clocks":{"banks":{"first":599966492,"second":599972673},"turn":"second","spent":0},"charged":7714,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 12, 1798240685581696, '{"moved":{"seat":"second","played":"a5a4","board":{"fen":"rnbakabnr/9/1c7/2p3p1p/4C4/pC7/P1P1c1P1P/9/9/RNBAKABNR w - - 4 5","turn":"first","check":false,"ply":8},"clocks":{"banks":{"first":599966492,"second":599966161},"turn":"first","spent":0},"charged":6512,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 13, 1798240685596168, '{"moved":{"seat":"first","played":"b4e4","board":{"fen":"rnbakabnr/9/1c7/2p3p1p/4C4/p3C4/P1P1c1P1P/9/9/RNBAKABNR b - - 5 5","turn":"second","check":true,"ply":9},"clocks":{"banks":{"first":599956515,"second":599966161},"turn":"second","spent":0},"charged":9977,"refund":0}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 14, 1798240685596168, '{"finished":{"outcome":{"winner":"first","reason":"checkmate"},"particulars":{"ratings":{"first":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}},"second":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}},"clocks":{"banks":{"first":599956515,"second":599966161},"turn":"second","spent":0}}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 15, 1798240685624833, '{"offered":{"id":15,"kind":"rematch","by":"second","undo_to":null}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 16, 1798240685654251, '{"offer_closed":{"offer":{"id":15,"kind":"rematch","by":"second","undo_to":null},"resolution":"accepted"}}');
INSERT INTO public.journal VALUES ('mmsg87r0', 17, 1798240685654251, '{"rematch_started":{"room":"djz1ftt6"}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 1, 1798240685654251, '{"created":{"settings":{"game":"xiangqi","time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 2, 1798240685654251, '{"joined":{"seat":"first","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 3, 1798240685654251, '{"joined":{"seat":"second","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 4, 1798240685654251, '{"started":{"clocks":{"banks":{"first":600000000,"second":600000000},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 5, 1798240685671305, '{"offered":{"id":5,"kind":"draw","by":"second","undo_to":null}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 6, 1798240685690472, '{"offer_closed":{"offer":{"id":5,"kind":"draw","by":"second","undo_to":null},"resolution":"accepted"}}');
INSERT INTO public.journal VALUES ('djz1ftt6', 7, 1798240685690472, '{"finished":{"outcome":{"winner":null,"reason":"agreement"},"particulars":{"ratings":{"first":{"before":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1},"after":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}},"second":{"before":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1},"after":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}}}},"clocks":{"banks":{"first":600000000,"second":600000000},"turn":"first","spent":36221}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 1, 1798240685719146, '{"created":{"settings":{"game":{"gomoku":{"size":15,"exact_five":true}},"time_control":{"bank":600000000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"rules":{"name":"standard","version":1},"host":"42pmga8z49jqsx3x","board":{"fen":"15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 2, 1798240685719146, '{"joined":{"seat":"first","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 3, 1798240685735021, '{"joined":{"seat":"second","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0}}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 4, 1798240685735021, '{"started":{"clocks":{"banks":{"first":600000000,"second":600000000},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 7, 1798240685776098, '{"moved":{"seat":"first","played":"i9","board":{"fen":"15/15/15/15/15/15/8x6/7x7/15/15/15/15/15/15/o14 w","turn":"second","check":false,"ply":3},"clocks":{"banks":{"first":599976625,"second":599991935},"turn":"second","spent":0},"charged":3983,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 10, 1798240685803410, '{"moved":{"seat":"second","played":"a3","board":{"fen":"15/15/15/15/10x4/15/8x6/7x7/15/15/15/15/o14/o14/o14 b","turn":"first","check":false,"ply":6},"clocks":{"banks":{"first":599968823,"second":599985602},"turn":"first","spent":0},"charged":2920,"refund":0}}');
INSERT INTO public.journal VALUES ('3b2jdgqp', 1, 1798240685839587, '{"created":{"settings":{"game":"xiangqi","time_control":{"bank":50000,"increment":0,"move_cap":0,"byoyomi":0},"private":false,"require_ready":false,"local":false,"rated":true},"rules":{"name":"wxf","version":2},"host":"42pmga8z49jqsx3x","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('3b2jdgqp', 2, 1798240685839587, '{"joined":{"seat":"first","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 1, 1798240685932029, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":true,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 2, 1798240685932029, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 4, 1798240685952377, '{"joined":{"seat":"second","player":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 6, 1798240685970539, '{"joined":{"seat":"second","player":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 10, 1798240686003265, '{"chat":{"sender":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"},"text":"别捉了！"}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 13, 1798240686025213, '{"moved":{"seat":"first","played":"a1b1","board":{"fen":"3k5/9/9/1c7/9/9/9/9/1R7/5K3 b - - 3 2","turn":"second","check":false,"ply":3},"clocks":{"banks":{"first":0,"second":0},"turn":"second","spent":0},"charged":6285,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 16, 1798240686045187, '{"moved":{"seat":"second","played":"a6b6","board":{"fen":"3k5/9/9/1c7/9/9/9/9/R8/5K3 w - - 6 4","turn":"first","check":false,"ply":6,"warning":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"a1"}],"victim":{"piece":"cannon","square":"b6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":2,"moves":["a1b1","b6a6","b1a1","a6b6"],"description":"Red must vary or lose by perpetual chase: Red''s rook on a1 chases Black''s cannon on b6 on every turn in the sequence a1b1 b6a6 b1a1 a6b6."}},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0},"charged":3219,"refund":0}}');
INSERT INTO public.journal VALUES ('3ktfsmxk1brewz3axkef4k92', 3, 1798240686086818, '{"joined":{"seat":"second","player":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}}}');
INSERT INTO public.journal VALUES ('3ktfsmxk1brewz3axkef4k92', 4, 1798240686086818, '{"started":{"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('0w01g6e7', 1, 1798240686108451, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('0w01g6e7', 2, 1798240686108451, '{"joined":{"seat":"second","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('0w01g6e7', 3, 1798240686108451, '{"invited":{"seat":"first","player":{"id":"hjhch3d91v1dshf2","nickname":"小明","kind":"guest"}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 1, 1798240686135197, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"service-c2e0c347e274d2c3","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 2, 1798240686135197, '{"invited":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 3, 1798240686135197, '{"invited":{"seat":"second","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 4, 1798240686135197, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 5, 1798240686135197, '{"joined":{"seat":"second","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 6, 1798240686135197, '{"started":{"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 1, 1798240686154326, '{"created":{"settings":{"game":"xiangqi","time_control":{"bank":3600000000,"increment":5000000,"move_cap":1800000000,"byoyomi":30000000},"private":false,"require_ready":false,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 2, 1798240686154326, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 5, 1798240686174759, '{"moved":{"seat":"first","played":"h2e2","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":3604991622,"second":3600000000},"turn":"second","spent":0},"charged":8378,"refund":0}}');
INSERT INTO public.journal VALUES ('k94awzr1', 8, 1798240686206860, '{"offered":{"id":8,"kind":"undo","by":"second","undo_to":1}}');
INSERT INTO public.journal VALUES ('k94awzr1', 9, 1798240686218697, '{"offer_closed":{"offer":{"id":8,"kind":"undo","by":"second","undo_to":1},"resolution":"accepted"}}');
INSERT INTO public.journal VALUES ('1h589hfw', 5, 1798240685757832, '{"moved":{"seat":"first","played":"h8","board":{"fen":"15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 w","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":599980608,"second":600000000},"turn":"second","spent":0},"charged":19392,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 8, 1798240685789569, '{"moved":{"seat":"second","played":"a2","board":{"fen":"15/15/15/15/15/15/8x6/7x7/15/15/15/15/15/o14/o14 b","turn":"first","check":false,"ply":4},"clocks":{"banks":{"first":599976625,"second":599988522},"turn":"first","spent":0},"charged":3413,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 11, 1798240685810241, '{"moved":{"seat":"first","played":"l12","board":{"fen":"15/15/15/11x3/10x4/15/8x6/7x7/15/15/15/15/o14/o14/o14 w","turn":"second","check":false,"ply":7},"clocks":{"banks":{"first":599963376,"second":599985602},"turn":"second","spent":0},"charged":5447,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 13, 1798240685824092, '{"moved":{"seat":"first","played":"j10","board":{"fen":"15/15/15/11x3/10x4/9x5/8x6/7x7/15/15/15/o14/o14/o14/o14 w","turn":"second","check":false,"ply":9},"clocks":{"banks":{"first":599960704,"second":599982878},"turn":"second","spent":0},"charged":2672,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 14, 1798240685824092, '{"finished":{"outcome":{"winner":"first","reason":"five_in_a_row"},"particulars":{"winning":["h8","i9","j10","k11","l12"],"ratings":{"first":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1662.3108939062977,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}},"second":{"before":{"value":1500.0,"deviation":350.0,"volatility":0.06,"games":0},"after":{"value":1337.6891060937023,"deviation":290.3189637179804,"volatility":0.05999967537233814,"games":1}}}},"clocks":{"banks":{"first":599960704,"second":599982878},"turn":"second","spent":0}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 3, 1798240685942001, '{"position_set":{"board":{"fen":"3k5/9/9/c8/9/9/9/9/1R7/5K3 w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 5, 1798240685961463, '{"left":{"seat":"second"}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 7, 1798240685980717, '{"ready_changed":{"seat":"first","ready":true}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 11, 1798240686006858, '{"moved":{"seat":"first","played":"b1a1","board":{"fen":"3k5/9/9/c8/9/9/9/9/R8/5K3 b - - 1 1","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":0,"second":0},"turn":"second","spent":0},"charged":6756,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 14, 1798240686029001, '{"moved":{"seat":"second","played":"b6a6","board":{"fen":"3k5/9/9/c8/9/9/9/9/1R7/5K3 w - - 4 3","turn":"first","check":false,"ply":4,"warning":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"b1"}],"victim":{"piece":"cannon","square":"a6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":0,"moves":["b1a1","a6b6","a1b1","b6a6"],"description":"Red must vary or lose by perpetual chase: Red''s rook on b1 chases Black''s cannon on a6 on every turn in the sequence b1a1 a6b6 a1b1 b6a6."}},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0},"charged":2424,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 17, 1798240686056851, '{"moved":{"seat":"first","played":"a1b1","board":{"fen":"3k5/9/9/1c7/9/9/9/9/1R7/5K3 b - - 7 4","turn":"second","check":false,"ply":7,"warning":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"b1"}],"victim":{"piece":"cannon","square":"b6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":3,"moves":["b6a6","b1a1","a6b6","a1b1"],"description":"Red must vary or lose by perpetual chase: Red''s rook on b1 chases Black''s cannon on b6 on every turn in the sequence b6a6 b1a1 a6b6 a1b1."}},"clocks":{"banks":{"first":0,"second":0},"turn":"second","spent":0},"charged":4964,"refund":0}}');
INSERT INTO public.journal VALUES ('3ktfsmxk1brewz3axkef4k92', 1, 1798240686077867, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":true,"require_ready":false,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('3ktfsmxk1brewz3axkef4k92', 2, 1798240686077867, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('3ktfsmxk1brewz3axkef4k92', 5, 1798240686092399, '{"finished":{"outcome":{"winner":"first","reason":"surrender"},"particulars":{},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":5581}}}');
INSERT INTO public.journal VALUES ('0w01g6e7', 4, 1798240686113387, '{"declined":{"seat":"first"}}');
INSERT INTO public.journal VALUES ('0w01g6e7', 5, 1798240686113387, '{"finished":{"outcome":{"winner":null,"reason":"aborted"},"particulars":{},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('9tzq0vcm', 7, 1798240686140701, '{"finished":{"outcome":{"winner":null,"reason":"aborted"},"particulars":{"closed":true},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":5504}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 6, 1798240686185220, '{"moved":{"seat":"second","played":"a6a5","board":{"fen":"rnbakabnr/9/1c5c1/2p1p1p1p/p8/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":3604991622,"second":3604997054},"turn":"first","spent":0},"charged":2946,"refund":0}}');
INSERT INTO public.journal VALUES ('k94awzr1', 11, 1798240686223499, '{"offered":{"id":11,"kind":"draw","by":"first","undo_to":null}}');
INSERT INTO public.journal VALUES ('k94awzr1', 12, 1798240686233133, '{"offer_closed":{"offer":{"id":11,"kind":"draw","by":"first","undo_to":null},"resolution":"declined"}}');
INSERT INTO public.journal VALUES ('xy5703yn', 7, 1798240686326683, '{"presence_changed":{"seat":"first","presence":"connected"}}');
INSERT INTO public.journal VALUES ('xy5703yn', 11, 1798240686347563, '{"resumed":{"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":8372}}}');
INSERT INTO public.journal VALUES ('n63swc7z', 1, 1798240686370707, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('n63swc7z', 2, 1798240686370707, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('n63swc7z', 3, 1798240686370707, '{"invited":{"seat":"second","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('1h589hfw', 6, 1798240685769872, '{"moved":{"seat":"second","played":"a1","board":{"fen":"15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/o14 b","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":599980608,"second":599991935},"turn":"first","spent":0},"charged":8065,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 9, 1798240685798878, '{"moved":{"seat":"first","played":"k11","board":{"fen":"15/15/15/15/10x4/15/8x6/7x7/15/15/15/15/15/o14/o14 w","turn":"second","check":false,"ply":5},"clocks":{"banks":{"first":599968823,"second":599988522},"turn":"second","spent":0},"charged":7802,"refund":0}}');
INSERT INTO public.journal VALUES ('1h589hfw', 12, 1798240685817694, '{"moved":{"seat":"second","played":"a4","board":{"fen":"15/15/15/11x3/10x4/15/8x6/7x7/15/15/15/o14/o14/o14/o14 b","turn":"first","check":false,"ply":8},"clocks":{"banks":{"first":599963376,"second":599982878},"turn":"first","spent":0},"charged":2724,"refund":0}}');
INSERT INTO public.journal VALUES ('3b2jdgqp', 3, 1798240685854089, '{"joined":{"seat":"second","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2}}}}');
INSERT INTO public.journal VALUES ('3b2jdgqp', 4, 1798240685854089, '{"started":{"clocks":{"banks":{"first":50000,"second":50000},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('3b2jdgqp', 5, 1798240685909185, '{"finished":{"outcome":{"winner":"second","reason":"timeout"},"particulars":{"ratings":{"first":{"before":{"value":1423.3113356931362,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2},"after":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"second":{"before":{"value":1576.6886643068638,"deviation":260.48876356402207,"volatility":0.05999914867562188,"games":2},"after":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}},"clocks":{"banks":{"first":50000,"second":50000},"turn":"first","spent":55096}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 8, 1798240685998146, '{"ready_changed":{"seat":"second","ready":true}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 9, 1798240685998146, '{"started":{"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 12, 1798240686017350, '{"moved":{"seat":"second","played":"a6b6","board":{"fen":"3k5/9/9/1c7/9/9/9/9/R8/5K3 w - - 2 2","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0},"charged":9122,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 15, 1798240686037573, '{"moved":{"seat":"first","played":"b1a1","board":{"fen":"3k5/9/9/c8/9/9/9/9/R8/5K3 b - - 5 3","turn":"second","check":false,"ply":5,"warning":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"a1"}],"victim":{"piece":"cannon","square":"a6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":1,"moves":["a6b6","a1b1","b6a6","b1a1"],"description":"Red must vary or lose by perpetual chase: Red''s rook on a1 chases Black''s cannon on a6 on every turn in the sequence a6b6 a1b1 b6a6 b1a1."}},"clocks":{"banks":{"first":0,"second":0},"turn":"second","spent":0},"charged":2674,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 18, 1798240686070011, '{"moved":{"seat":"second","played":"b6a6","board":{"fen":"3k5/9/9/c8/9/9/9/9/1R7/5K3 w - - 8 5","turn":"first","check":false,"ply":8},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0},"charged":11502,"refund":0}}');
INSERT INTO public.journal VALUES ('ma7ped9r', 19, 1798240686070011, '{"finished":{"outcome":{"winner":"second","reason":"perpetual_chase"},"particulars":{"ruling":{"outcome":{"winner":"second","reason":"perpetual_chase"},"conduct":{"first":{"kind":"chase","attackers":[{"piece":"rook","square":"b1"}],"victim":{"piece":"cannon","square":"a6"}},"second":{"kind":"idle","attackers":[],"victim":null}},"first_ply":0,"moves":["b1a1","a6b6","a1b1","b6a6","b1a1","a6b6","a1b1","b6a6"],"description":"Black wins by perpetual chase: Red''s rook on b1 chases Black''s cannon on a6 on every turn in the sequence b1a1 a6b6 a1b1 b6a6."}},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 3, 1798240686162852, '{"joined":{"seat":"second","player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 4, 1798240686162852, '{"started":{"clocks":{"banks":{"first":3600000000,"second":3600000000},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 7, 1798240686197882, '{"chat":{"sender":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account"},"text":"Oops, that''s a \"slip\" 🙈"}}');
INSERT INTO public.journal VALUES ('k94awzr1', 13, 1798240686242604, '{"offered":{"id":13,"kind":"draw","by":"second","undo_to":null}}');
INSERT INTO public.journal VALUES ('k94awzr1', 14, 1798240686254752, '{"offer_closed":{"offer":{"id":13,"kind":"draw","by":"second","undo_to":null},"resolution":"withdrawn"}}');
INSERT INTO public.journal VALUES ('xy5703yn', 1, 1798240686268214, '{"created":{"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false,"computer":{"built_in":1}},"rules":{"name":"wxf","version":2},"host":"xrtxxdmvd4khwmqt","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","turn":"first","check":false,"ply":0}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 2, 1798240686268214, '{"joined":{"seat":"first","player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 3, 1798240686268214, '{"joined":{"seat":"second","player":{"id":"computer","nickname":"Computer (level 1)","kind":"computer"}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 4, 1798240686268214, '{"started":{"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 9, 1798240686329801, '{"paused":{"pause":{"cause":"player_away","until":null},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":8372}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 10, 1798240686347563, '{"presence_changed":{"seat":"first","presence":"connected"}}');
INSERT INTO public.journal VALUES ('xy5703yn', 13, 1798240686352507, '{"paused":{"pause":{"cause":"player_away","until":null},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":13316}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 16, 1798240686935094, '{"paused":{"pause":{"cause":"downtime","until":null},"clocks":{"banks":{"first":3604991622,"second":3604961185},"turn":"first","spent":675515}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 10, 1798240686218697, '{"undone":{"board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":3604991622,"second":3600000000},"turn":"second","spent":0}}}');
INSERT INTO public.journal VALUES ('k94awzr1', 15, 1798240686259579, '{"moved":{"seat":"second","played":"h9g7","board":{"fen":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":3604991622,"second":3604961185},"turn":"first","spent":0},"charged":38815,"refund":0}}');
INSERT INTO public.journal VALUES ('xy5703yn', 5, 1798240686275688, '{"moved":{"seat":"first","played":"h2e2","board":{"fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","turn":"second","check":false,"ply":1},"clocks":{"banks":{"first":0,"second":0},"turn":"second","spent":0},"charged":7474,"refund":0}}');
INSERT INTO public.journal VALUES ('xy5703yn', 6, 1798240686321429, '{"moved":{"seat":"second","played":"b9c7","board":{"fen":"r1bakabnr/9/1cn4c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","turn":"first","check":false,"ply":2},"clocks":{"banks":{"first":0,"second":0},"turn":"first","spent":0},"charged":44405,"refund":0}}');
INSERT INTO public.journal VALUES ('xy5703yn', 8, 1798240686329801, '{"presence_changed":{"seat":"first","presence":{"away":{"forfeit_at":null}}}}');
INSERT INTO public.journal VALUES ('xy5703yn', 12, 1798240686352507, '{"presence_changed":{"seat":"first","presence":{"away":{"forfeit_at":null}}}}');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.players VALUES ('host', 'service', 'Host', '', '', '', NULL, NULL, 1, 1798240684898202);
INSERT INTO public.players VALUES ('xrtxxdmvd4khwmqt', 'account', 'Ada', 'ada', 'ada', 'ada', '$argon2id$v=19$m=19456,t=2,p=1$UVda4n6vyYZzQjWnWoGnPw$CfR2CWdz3E/zUiMkwqyZQDoj21SfhiCcBwwsRjglzh0', NULL, 0, 1798240685037482);
INSERT INTO public.players VALUES ('zvvvzwp8z3tbkjc4', 'account', 'Mallory', 'mallory', 'rnallory', 'rnallory', '$argon2id$v=19$m=19456,t=2,p=1$dQh1SBbK2s8bebgJxTn1jg$GGk6dwrpNHD3wsw2L21PfnF0RDcvznkPJOEEt4BQn+A', NULL, 0, 1798240685109485);
INSERT INTO public.players VALUES ('hjhch3d91v1dshf2', 'guest', '小明', '小明', '小明', '小明', NULL, NULL, 0, 1798240685205455);
INSERT INTO public.players VALUES ('service-c2e0c347e274d2c3', 'service', 'League', '', '', '', NULL, NULL, 0, 1798240685220872);
INSERT INTO public.players VALUES ('8exjt6k78emde6gp', 'bot', 'Deep Horse', 'deep horse', 'deephorse', 'deephorse', '$argon2id$v=19$m=19456,t=2,p=1$LF6lPhUNCxebWBaN8stHQA$zCamcjubnPEBkqtZte+imJ9X23TI+ec5Fs2L+SoHk0k', '\x9d74932bdb6f21dc7ab21d6fc5260f474e0d538571fba7a82b74ffe47e6f9a10', 0, 1798240685297541);
INSERT INTO public.players VALUES ('42pmga8z49jqsx3x', 'account', 'Bo', 'bo', 'bo', 'bo', '$argon2id$v=19$m=19456,t=2,p=1$ag72W2vZl5reVozsSMqc1w$3+m224lDcWY0eecXsrD6Wx5UHszy/d+JLbNf/n7MW0g', NULL, 1, 1798240685167848);


--
-- Data for Name: ratings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.ratings VALUES ('xrtxxdmvd4khwmqt', 'xiangqi', 1, 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1798240685596168, 'mmsg87r0', 0);
INSERT INTO public.ratings VALUES ('42pmga8z49jqsx3x', 'xiangqi', 1, 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1798240685596168, 'mmsg87r0', 0);
INSERT INTO public.ratings VALUES ('42pmga8z49jqsx3x', 'xiangqi', 2, 1423.3113356931362, 260.48876356402207, 0.05999914867562188, 1798240685690472, 'djz1ftt6', 0);
INSERT INTO public.ratings VALUES ('xrtxxdmvd4khwmqt', 'xiangqi', 2, 1576.6886643068638, 260.48876356402207, 0.05999914867562188, 1798240685690472, 'djz1ftt6', 0);
INSERT INTO public.ratings VALUES ('42pmga8z49jqsx3x', 'gomoku', 1, 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1798240685824092, '1h589hfw', 0);
INSERT INTO public.ratings VALUES ('xrtxxdmvd4khwmqt', 'gomoku', 1, 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1798240685824092, '1h589hfw', 0);
INSERT INTO public.ratings VALUES ('42pmga8z49jqsx3x', 'xiangqi', 3, 1345.2539881374303, 228.7759625322784, 0.05999830802904388, 1798240685909185, '3b2jdgqp', 0);
INSERT INTO public.ratings VALUES ('xrtxxdmvd4khwmqt', 'xiangqi', 3, 1654.7460118625697, 228.7759625322784, 0.05999830802904388, 1798240685909185, '3b2jdgqp', 0);


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.receipts VALUES ('xrtxxdmvd4khwmqt', 'first move', '\xc3c26df650b5ebe34f33ffee105201bc8714d30323bec5a3a3a134dd6e2708e0', 'k94awzr1', 4, 5, 1798240686174759);
INSERT INTO public.receipts VALUES ('host', 'mute', '\x0a3fe1e673831c7354c10028d3bbe314b9082f5f0ad60c04897c3108370bbe5c', NULL, NULL, NULL, 1798240686403445);


--
-- Data for Name: rooms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.rooms VALUES ('1h589hfw', 1798240685824092, 1, NULL);
INSERT INTO public.rooms VALUES ('n63swc7z', NULL, 1, '{"place":{"created_at":1798240686370707,"id":"n63swc7z"},"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false},"phase":"waiting","seats":{"first":{"player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"ready":false,"presence":"untracked","left":false},"second":null},"invitations":{"first":null,"second":{"player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"declined":false}},"host":"xrtxxdmvd4khwmqt","custom_fen":null,"listed":false}');
INSERT INTO public.rooms VALUES ('mmsg87r0', 1798240685596168, 1, NULL);
INSERT INTO public.rooms VALUES ('3b2jdgqp', 1798240685909185, 1, NULL);
INSERT INTO public.rooms VALUES ('djz1ftt6', 1798240685690472, 1, NULL);
INSERT INTO public.rooms VALUES ('ma7ped9r', 1798240686070011, 1, NULL);
INSERT INTO public.rooms VALUES ('3ktfsmxk1brewz3axkef4k92', 1798240686092399, 1, NULL);
INSERT INTO public.rooms VALUES ('0w01g6e7', 1798240686113387, 1, NULL);
INSERT INTO public.rooms VALUES ('9tzq0vcm', 1798240686140701, 1, NULL);
INSERT INTO public.rooms VALUES ('xy5703yn', NULL, 1, '{"place":{"created_at":1798240686268214,"id":"xy5703yn"},"settings":{"game":"xiangqi","time_control":null,"private":false,"require_ready":false,"local":false,"rated":false,"computer":{"built_in":1}},"phase":"playing","seats":{"first":{"player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"ready":false,"presence":{"away":{"forfeit_at":null}},"left":false},"second":{"player":{"id":"computer","nickname":"Computer (level 1)","kind":"computer"},"ready":false,"presence":"untracked","left":false}},"invitations":{"first":null,"second":null},"host":"xrtxxdmvd4khwmqt","custom_fen":null,"listed":false}');
INSERT INTO public.rooms VALUES ('k94awzr1', NULL, 1, '{"place":{"created_at":1798240686154326,"id":"k94awzr1"},"settings":{"game":"xiangqi","time_control":{"bank":3600000000,"increment":5000000,"move_cap":1800000000,"byoyomi":30000000},"private":false,"require_ready":false,"local":false,"rated":false},"phase":"playing","seats":{"first":{"player":{"id":"xrtxxdmvd4khwmqt","nickname":"Ada","kind":"account","rating":{"value":1654.7460118625697,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"ready":false,"presence":"untracked","left":false},"second":{"player":{"id":"42pmga8z49jqsx3x","nickname":"Bo","kind":"account","rating":{"value":1345.2539881374303,"deviation":228.7759625322784,"volatility":0.05999830802904388,"games":3}},"ready":false,"presence":"untracked","left":false}},"invitations":{"first":null,"second":null},"host":"xrtxxdmvd4khwmqt","custom_fen":null,"listed":true}');


--
-- Data for Name: sanctions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.sanctions VALUES ('hjhch3d91v1dshf2', 'mute', 'Shouting', NULL);
INSERT INTO public.sanctions VALUES ('zvvvzwp8z3tbkjc4', 'ban', 'Cheating', NULL);


--
-- Data for Name: shelves; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.shelves VALUES ('xiangqi/first/public/xrtxxdmvd4khwmqt/first', 1798240685596168, 1);
INSERT INTO public.shelves VALUES ('xiangqi/first/public/42pmga8z49jqsx3x/second', 1798240685596168, 1);
INSERT INTO public.shelves VALUES ('xiangqi/first/public', 1798240685596168, 1);
INSERT INTO public.shelves VALUES ('xiangqi/draw/public/42pmga8z49jqsx3x/first', 1798240685690472, 2);
INSERT INTO public.shelves VALUES ('xiangqi/draw/public/xrtxxdmvd4khwmqt/second', 1798240685690472, 2);
INSERT INTO public.shelves VALUES ('xiangqi/draw/public', 1798240685690472, 2);
INSERT INTO public.shelves VALUES ('gomoku/first/public/42pmga8z49jqsx3x/first', 1798240685824092, 3);
INSERT INTO public.shelves VALUES ('gomoku/first/public/xrtxxdmvd4khwmqt/second', 1798240685824092, 3);
INSERT INTO public.shelves VALUES ('gomoku/first/public', 1798240685824092, 3);
INSERT INTO public.shelves VALUES ('xiangqi/second/public/42pmga8z49jqsx3x/first', 1798240685909185, 4);
INSERT INTO public.shelves VALUES ('xiangqi/second/public/xrtxxdmvd4khwmqt/second', 1798240685909185, 4);
INSERT INTO public.shelves VALUES ('xiangqi/second/public', 1798240685909185, 4);
INSERT INTO public.shelves VALUES ('xiangqi/second/public/xrtxxdmvd4khwmqt/first', 1798240686070011, 5);
INSERT INTO public.shelves VALUES ('xiangqi/second/public/hjhch3d91v1dshf2/second', 1798240686070011, 5);
INSERT INTO public.shelves VALUES ('xiangqi/second/public', 1798240686070011, 5);
INSERT INTO public.shelves VALUES ('xiangqi/first/private/xrtxxdmvd4khwmqt/first', 1798240686092399, 6);
INSERT INTO public.shelves VALUES ('xiangqi/first/private/hjhch3d91v1dshf2/second', 1798240686092399, 6);
INSERT INTO public.shelves VALUES ('xiangqi/aborted/public/xrtxxdmvd4khwmqt/first', 1798240686140701, 7);
INSERT INTO public.shelves VALUES ('xiangqi/aborted/public/42pmga8z49jqsx3x/second', 1798240686140701, 7);
INSERT INTO public.shelves VALUES ('xiangqi/aborted/public', 1798240686140701, 7);


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.standings VALUES ('42pmga8z49jqsx3x', 'gomoku', 1, 0, 0, 1, 1662.3108939062977);
INSERT INTO public.standings VALUES ('xrtxxdmvd4khwmqt', 'gomoku', 0, 0, 1, 1, 1337.6891060937023);
INSERT INTO public.standings VALUES ('42pmga8z49jqsx3x', 'xiangqi', 0, 1, 2, 3, 1345.2539881374303);
INSERT INTO public.standings VALUES ('xrtxxdmvd4khwmqt', 'xiangqi', 2, 1, 1, 3, 1654.7460118625697);
INSERT INTO public.standings VALUES ('hjhch3d91v1dshf2', 'xiangqi', 1, 0, 0, 0, NULL);


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tokens VALUES ('\xa1ec6671b43324c66b63e9ac072a2471f74629fbb8b9d4bab284ac29703ffeba', 'g1c3yzxdp5rm', 'host', 'Host', 1798240684898156, NULL);
INSERT INTO public.tokens VALUES ('\x93c88350f372f6f710462d4e468be346ac22798934148fe6426e32abb0774e0e', '2xez4as5nj81', 'xrtxxdmvd4khwmqt', NULL, 1798240685037451, 14412640685037451);
INSERT INTO public.tokens VALUES ('\xebffe06da490dcb4b1b8c974d79c5c5050cf4f32bf30a625e6e8f75e9fdbd612', 'r0wkqrhhn0eq', 'zvvvzwp8z3tbkjc4', NULL, 1798240685109437, 14412640685109437);
INSERT INTO public.tokens VALUES ('\x77971ac021413c872a0c2fb0a0c3b7e52d667f49be3fed0ddc5c12c2253a9678', 'je3rb1yat6kt', '42pmga8z49jqsx3x', NULL, 1798240685167797, 14412640685167797);
INSERT INTO public.tokens VALUES ('\x427a87bfd71515f6fc0c2e18e5e8a15ee602e992e35051cc0fd8cc61c0cc0702', 'zq82fxsq8adr', 'hjhch3d91v1dshf2', NULL, 1798240685205410, 14412640685205410);
INSERT INTO public.tokens VALUES ('\xb315770ad56cf669e027e961c0a49fb4be81ab760d675d641ecf1ed1b91b365f', '893czv64aegh', 'service-c2e0c347e274d2c3', 'League', 1798240685220862, 14412640685220862);
INSERT INTO public.tokens VALUES ('\xfadedd00e1d9d1a4a95347a4a5cc1ed1c5abd18bc5202665798f3406741056b5', 'ghnaex6arntb', '8exjt6k78emde6gp', NULL, 1798240685297491, 14412640685297491);
INSERT INTO public.tokens VALUES ('\x9db6ffe42d81b76d6cdc8e8a7bf9f0064d7778bd381503d8775f7c7fd06f8d76', 'nvbgbhe50nr3', 'xrtxxdmvd4khwmqt', 'Phone', 1798240685366751, 14412640685366751);


--
-- Data for Name: xiangqi; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.xiangqi VALUES (1, '-----BEGIN CERTIFICATE-----
MIIBpjCCASygAwIBAgIUM7D/BmU8D4PylB3MS7ruU1owErowCgYIKoZIzj0EAwMw
ITEfMB0GA1UEAwwWcmNnZW4gc2VsZiBzaWduZWQgY2VydDAgFw03NTAxMDEwMDAw
MDBaGA80MDk2MDEwMTAwMDAwMFowITEfMB0GA1UEAwwWcmNnZW4gc2VsZiBzaWdu
ZWQgY2VydDB2MBAGByqGSM49AgEGBSuBBAAiA2IABJip7F56j+RkBXhCBOMoZ9zK
EsQZTXv/xRYoZXhEdFxKigZNYlvjB4oF4ruYtZu4Sbk0jDj3i9O6V6gxWvxJq/LF
+897YGODDtgn/I2eWmpvHJLXsXR54Oj37FWg8iSpqaMjMCEwHwYDVR0RBBgwFoIU
bm9kZS54aWFuZ3FpLmludmFsaWQwCgYIKoZIzj0EAwMDaAAwZQIxAIWCbApBZ8Vi
S4k9LXxa3Qg5wEzvaYK0denbxt8ujGeZIdeDfVhp34D8vnUE3noBagIwNUgyvNBg
q2g/LmCMAcymlcPRz1yjZXzR7R6P23OWXNAu5emlYLt225aJ19V+CJ2E
-----END CERTIFICATE-----
', '-----BEGIN PRIVATE KEY-----
MIG2AgEAMBAGByqGSM49AgEGBSuBBAAiBIGeMIGbAgEBBDBx4I5J+OdbVLjtM6XC
NhWQ392juJkfswMPKyIbAqz4RhrtJGeApbxPVgBwJs3v5aKhZANiAASYqexeeo/k
ZAV4QgTjKGfcyhLEGU17/8UWKGV4RHRcSooGTWJb4weKBeK7mLWbuEm5NIw494vT
uleoMVr8SavyxfvPe2Bjgw7YJ/yNnlpqbxyS17F0eeDo9+xVoPIkqak=
-----END PRIVATE KEY-----
');


--
-- Name: nodes_lease_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.nodes_lease_seq', 1, true);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (serial);


--
-- Name: hidden_chat hidden_chat_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hidden_chat
    ADD CONSTRAINT hidden_chat_pkey PRIMARY KEY (reader, sender);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (room, number);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (lease);


--
-- Name: players players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);


--
-- Name: ratings ratings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, game, rated_games);


--
-- Name: receipts receipts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (player, request_id);


--
-- Name: rooms rooms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);


--
-- Name: sanctions sanctions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sanctions
    ADD CONSTRAINT sanctions_pkey PRIMARY KEY (player, kind);


--
-- Name: shelves shelves_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shelves
    ADD CONSTRAINT shelves_pkey PRIMARY KEY (shelf, finished_at, serial);


--
-- Name: standings standings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player, game);


--
-- Name: tokens tokens_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_id_key UNIQUE (id);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);


--
-- Name: accounts_as_written; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX accounts_as_written ON public.players USING btree (as_written) WHERE (password IS NOT NULL);


--
-- Name: accounts_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX accounts_by_name ON public.players USING btree (folded) WHERE (password IS NOT NULL);


--
-- Name: accounts_in_capitals; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX accounts_in_capitals ON public.players USING btree (in_capitals) WHERE (password IS NOT NULL);


--
-- Name: guests_as_written; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX guests_as_written ON public.players USING btree (as_written) WHERE (kind = 'guest'::text);


--
-- Name: guests_in_capitals; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX guests_in_capitals ON public.players USING btree (in_capitals, since) WHERE (kind = 'guest'::text);


--
-- Name: leaders; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX leaders ON public.standings USING btree (game, rating DESC, player) WHERE (rating IS NOT NULL);


--
-- Name: receipts_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX receipts_by_age ON public.receipts USING btree (at);


--
-- Name: services; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX services ON public.players USING btree (id) WHERE (kind = 'service'::text);


--
-- Name: tokens_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tokens_by_player ON public.tokens USING btree (player, issued_at);


--
-- Name: unfinished_rooms; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unfinished_rooms ON public.rooms USING btree (id) WHERE (finished_at IS NULL);


--
-- Name: hidden_chat hidden_chat_reader_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hidden_chat
    ADD CONSTRAINT hidden_chat_reader_fkey FOREIGN KEY (reader) REFERENCES public.players(id);


--
-- Name: hidden_chat hidden_chat_sender_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hidden_chat
    ADD CONSTRAINT hidden_chat_sender_fkey FOREIGN KEY (sender) REFERENCES public.players(id);


--
-- Name: sanctions sanctions_player_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sanctions
    ADD CONSTRAINT sanctions_player_fkey FOREIGN KEY (player) REFERENCES public.players(id);


--
-- Name: tokens tokens_player_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_player_fkey FOREIGN KEY (player) REFERENCES public.players(id);


--
-- PostgreSQL database dump complete
--


