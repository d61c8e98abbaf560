// A dungeon bot to start from: simulator run dungeon --bot 'exec:java Seeker.java'

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Looks, takes two steps toward the other player or at random, and looks again. */
public class Seeker {
    private final Random random;
    private final char rival;
    private final List<Character> plan = new ArrayList<>();

    Seeker(String seat, long seed) {
        random = new Random(seed); // the only source of chance, so a match can be repeated
        rival = seat.equals("bot") ? 'P' : 'B';
    }

    String act(List<String> reply) {
        if (reply.size() == 5) { // the answer to LOOK
            planSteps(String.join("", reply).indexOf(rival));
        }
        return plan.isEmpty() ? "LOOK" : "MOVE " + plan.remove(0);
    }

    private void planSteps(int place) {
        if (place < 0) {
            plan.addAll(Collections.nCopies(2, "NSEW".charAt(random.nextInt(4))));
            return;
        }
        int down = place / 5 - 2, right = place % 5 - 2;
        List<Character> steps = new ArrayList<>(Collections.nCopies(Math.abs(down), down > 0 ? 'S' : 'N'));
        steps.addAll(Collections.nCopies(Math.abs(right), right > 0 ? 'E' : 'W'));
        Collections.shuffle(steps, random); // so that one wall cannot stop it for good
        plan.addAll(steps.subList(0, Math.min(2, steps.size())));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<String> reply = new ArrayList<>();
        Seeker seeker = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.startsWith("START ")) {
                String[] words = line.split(" "); // START game seat seed
                seeker = new Seeker(words[2], Long.parseLong(words[3]));
                reply.clear();
            } else if (line.equals("GO")) {
                System.out.println(seeker.act(reply)); // commands only: debug on System.err
                System.out.flush();
                reply.clear();
            } else if (!line.startsWith("END ")) {
                reply.add(line);
            }
        }
    }
}
