"""Servers that stop, hang or refuse: no mail is lost or doubled, and the operator sees why."""

import re
import time

from harness import Mailbox, iso, wait_for
from rig import HangingServer, LiveTest

# What an SMTP server says before each of the places where it might hang.
SMTP_REPLIES = ["220 hello", "250 hello", "250 sender ok", "250 recipient ok", "354 go on"]


class TroubleTest(LiveTest):
    def queue(self):
        """What `galloper mail list` shows, as (id, state, address, what about)."""
        listing = self.host("mail", "list").stdout
        return re.findall(r"^(\S+)  (.+?)  .*  (\S+)\n    (.*)$", listing, re.M)

    def turns_run(self):
        return self.sql("SELECT turn FROM campaigns")[0][0]

    def set_deadline(self, seconds):
        deadline = int(time.time()) + seconds
        self.gm(f"DEADLINE {iso(deadline)}")
        return deadline

    def watch_alerts(self):
        """The program's name would mean something else to a shell."""
        self.program("alert; $x", f"#!/bin/sh\necho \"$# $1\" >>'{self.dir}/alerts'\n")
        self.configure("host", alert_program="alert; $x", alert_minutes=0)

    def alerts(self):
        return (self.dir / "alerts").read_text().splitlines()


class StoppedServers(TroubleTest):
    def test_a_turn_waits_for_the_inbox_and_then_runs_with_the_orders_in_it(self):
        self.watch_alerts()
        self.configure("inbox", poll_seconds=1)
        report = self.open_drill()
        self.rig.stop("imap")
        self.alice.send("MOVE A S S", report)
        self.rig.settle()
        self.set_deadline(1)

        self.await_log("kind=trouble")
        self.await_log("inbox failed", self.daemon_log().count("inbox failed") + 1)
        self.assert_rests()
        self.assertEqual(self.turns_run(), 0)
        self.assertIn("The inbox has been down since", self.status(1))
        self.rig.settle()
        told = Mailbox(self.rig.maildir(self.master.address)).all()[-1]
        self.assertIn("Turn 1 is waiting", told.subject)
        self.assertIn("cannot connect", told.words)

        self.rig.start("imap")
        self.await_log("kind=report", 4)
        *_, receipt, report = self.alice.read()
        self.assertIn("1 order filed", receipt.subject)
        self.assertEqual(report.view["forces"]["A"]["at"], "0103")
        self.assertEqual([letter.view["turn"] for letter in self.bob.read() if letter.view], [1])
        self.assertEqual(self.master.receive().id, told.id)
        self.assertNotIn("down", self.status(0))
        self.finish()
        [alert] = self.alerts()
        self.assertRegex(alert, r"^1 Galloper \(games@game.test\): the inbox is down: ")

    def test_turns_run_while_the_outbox_is_down_and_their_mail_follows_once(self):
        self.watch_alerts()
        self.configure("inbox", poll_seconds=1)
        report = self.open_drill()
        self.rig.stop("smtp")
        with self.games.imap() as imap:
            imap.append("INBOX", None, None, self.alice.draft("MOVE A S S", report))
        self.await_log("outbox failed")
        self.set_deadline(1)
        wait_for(self.turns_run, "the turn")
        self.assert_rests()

        self.assertRegex(self.status(1), r"The outbox has been down since.*\n.* 3 unsent")
        receipt, *reports = self.queue()
        self.assertRegex(receipt[3], "1 order filed.*cannot connect")
        self.assertEqual([entry[1] for entry in reports], ["queued", "queued"])
        self.assertIn("MOVE A S S", self.host("mail", "show", receipt[0]).stdout)

        # A deadline that is near must not keep the daemon from a server that is back.
        self.set_deadline(25)
        self.rig.start("smtp")
        receipt, report, _ = self.alice.expect(3)
        self.assertEqual(self.turns_run(), 1)
        self.assertIn("1 order filed", receipt.subject)
        self.assertEqual(report.view["forces"]["A"]["at"], "0103")
        self.bob.expect(2)
        self.finish()
        self.assertNotIn("down", self.status(0))
        [alert] = self.alerts()
        self.assertIn("the outbox is down", alert)

    def test_restarts_between_mails_pass_unnoticed(self):
        report = self.open_drill()
        for server in ("imap", "smtp"):
            self.rig.stop(server)
            self.rig.start(server)
        self.alice.send("MOVE A S", report)
        self.assertIn("1 order filed", self.alice.receive().subject)
        self.finish()
        self.assertNotIn("outbox failed", self.daemon_log())


class HangingServers(TroubleTest):
    def hang(self, section, scheme, replies=()):
        server = HangingServer(self, replies, tls=bool(replies) and scheme.endswith("s"))
        self.configure(section, url=f"{scheme}://127.0.0.1:{server.port}")
        return server

    def test_an_outgoing_server_that_hangs_delays_no_deadline(self):
        self.configure("outbox", user="", password_file="", timeout_seconds=120)
        self.found_drill()
        for turn, replies in enumerate(([], SMTP_REPLIES[:3]), 1):
            server = self.hang("outbox", "smtps", replies)
            self.daemon = self.start_daemon()
            wait_for(server.is_hanging.is_set, "the server to hang")
            deadline = self.set_deadline(1)
            wait_for(lambda turn=turn: self.turns_run() == turn, "the turn")
            self.assertLess(time.time() - deadline, 10)
            self.assert_rests()
            self.finish()

    def check_stops_promptly(self, server):
        self.daemon = self.start_daemon()
        wait_for(server.is_hanging.is_set, "the server to hang")
        began = time.monotonic()
        self.finish()
        self.assertLess(time.monotonic() - began, 5)

    def test_sigterm_is_prompt_while_the_inbox_hangs(self):
        for scheme, replies in (("imaps", []), ("imaps", ["* OK hi"]), ("pop3", ["+OK hi"])):
            with self.subTest(scheme=scheme, replies=replies):
                self.check_stops_promptly(self.hang("inbox", scheme, replies))
        self.assertNotIn("down", self.status(0))

    def test_sigterm_is_prompt_while_the_outbox_hangs_and_the_mail_is_kept(self):
        self.configure("outbox", user="", password_file="")
        self.found_drill()
        for count in (0, 1, 3, 5):
            with self.subTest(replies=count):
                self.check_stops_promptly(self.hang("outbox", "smtps", SMTP_REPLIES[:count]))
        self.assertIn("5 unsent, 0 stuck", self.status(0))
        self.use("outbox", "smtp")
        self.serve_once()
        self.read_opening()

    def test_sigterm_does_not_double_a_mail_that_was_just_handed_over(self):
        self.use_local("outbox", "sendmail:slow")
        self.program("slow", f"#!/bin/sh\ncat >'{self.dir}/taken'\nkill $PPID\nsleep 0.1\n")
        self.found_drill()
        self.host("serve")
        self.assertIn("4 unsent", self.status(0))


class Refusals(TroubleTest):
    def test_a_451_is_tried_again_with_the_same_message_id(self):
        self.found_drill(blue="datalater@game.test")
        self.daemon = self.start_daemon()
        self.master.receive()
        self.alice.expect(2)
        self.await_log("deferred", 2)
        self.assert_rests()
        self.assertIn("2 unsent, 2 stuck", self.status(1))
        welcome, report = self.queue()
        self.assertEqual(report[1:3], ("queued", "datalater@game.test"))
        self.assertIn("451 4.3.0", report[3])
        self.assertNotIn("fig77", self.host("mail", "show", welcome[0]).stdout)
        self.host("mail", "drop", welcome[0])
        self.assertEqual([entry[0] for entry in self.queue()], [report[0]])

        self.await_log(f"{report[0]} deferred", 2)
        self.finish()
        # Exim logs the header of each mail that it turns away.
        turned_away = (self.rig.dir / "log/exim-reject.log").read_text()
        ids = re.findall(r"Message-ID: (\S+)", turned_away)
        self.assertEqual(len(set(ids)), 2)
        self.assertEqual(ids[-1], ids[1])
        self.assertNotIn("unreachable", self.gm("STATUS").stdout)

    def test_mail_that_got_a_451_arrives_once_by_itself_when_the_server_relents(self):
        busy = self.rig.dir / "busy"
        busy.touch()
        self.found_drill()
        self.daemon = self.start_daemon()
        self.await_log("451 4.2.0", 5)
        busy.unlink()
        self.read_opening()
        self.finish()
        self.assertIn("0 unsent", self.status(0))

    def test_a_550_is_reported_to_the_game_master_once_and_other_mail_goes(self):
        self.found_drill(blue="nobody@game.test")
        self.daemon = self.start_daemon()
        self.alice.expect(2)
        _, told = self.master.expect(2)
        self.assertIn("Mail to nobody@game.test cannot be delivered", told.subject)
        self.assertIn("550 5.1.1", told.words)
        self.assertIn("Mail bounces from: nobody@game.test.", self.gm("STATUS").stdout)

        self.host("turn", "drill")
        self.alice.receive()
        self.await_log(" failed to=nobody", 3)
        self.assert_rests()
        self.assertNotIn("down", self.status(1))
        failed = self.queue()
        self.assertEqual([entry[1:3] for entry in failed], [("failed", "nobody@game.test")] * 3)

        self.host("mail", "retry", failed[0][0])
        self.await_log(f"{failed[0][0]} failed", 2)
        self.host("mail", "drop", *(entry[0] for entry in failed))
        self.assertIn("0 unsent", self.status(0))
        self.host("mail", "retry", failed[0][0], status=1)
        self.finish()

    def test_a_quota_reply_loses_no_mail_blames_nobody_and_puts_reports_first(self):
        self.rig.set_over_quota(True)
        self.found_drill()
        self.daemon = self.start_daemon()
        self.await_log("sent too much")
        self.assert_rests()
        self.assertNotIn("unreachable", self.gm("STATUS").stdout)
        self.assertIn("5 unsent", self.status(1))
        waiting = self.queue()
        self.assertEqual({entry[1] for entry in waiting}, {"queued"})
        self.assertIn("550 5.4.5", waiting[0][3])
        self.assertEqual(self.daemon_log().count("outbox failed"), 1)

        # The daemon would leave the server in peace for a quarter of an hour.
        self.rig.set_over_quota(False)
        self.host("mail", "retry", waiting[-1][0])
        self.read_opening()
        self.finish()
        kinds = re.findall(r"sent to=\S+ kind=(\S+)", self.daemon_log())
        self.assertEqual(kinds, ["report", "report", "welcome-master", "welcome", "welcome"])
        self.assertIn("0 unsent", self.status(0))


class SendingRates(TroubleTest):
    def check_cap(self, setting, seconds):
        """Three of the five letters go, reports first, and the rest when the time has passed."""
        self.configure("outbox", **{setting: 3})
        self.found_drill()
        self.daemon = self.start_daemon()
        self.master.receive()
        self.assertTrue(self.alice.receive().view and self.bob.receive().view)
        self.assert_rests()
        self.finish()
        self.assertIn("2 unsent, 0 stuck", self.status(0))

        self.sql("UPDATE mail_out SET settled = unixepoch() - ? WHERE settled", seconds - 30)
        self.serve_once()
        self.assert_no_more_mail()
        self.sql("UPDATE mail_out SET settled = unixepoch() - ? WHERE settled", seconds - 1)
        self.daemon = self.start_daemon()
        self.assertIn("Welcome", self.alice.receive().subject)
        self.assertIn("Welcome", self.bob.receive().subject)
        self.finish()

    def test_mails_per_minute(self):
        self.check_cap("mails_per_minute", 60)

    def test_mails_per_day(self):
        self.check_cap("mails_per_day", 24 * 60 * 60)
