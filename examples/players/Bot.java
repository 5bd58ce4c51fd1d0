// Plays Mastermind and Bulls and Cows: always the first code that could be right.
//
// Try it:  pegboard match mastermind --player 'java examples/players/Bot.java'

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Bot {
    /** The referee's lines are compact and simple, so a pattern can stand in for a JSON library. */
    static String field(String line, String name) {
        Matcher match = Pattern.compile("\"" + name + "\":\"?([^\",}]*)").matcher(line);
        return match.find() ? match.group(1) : null;
    }

    static void addCodes(List<String> codes, String start, int pegs, String alphabet, boolean repeats) {
        if (start.length() == pegs) {
            codes.add(start);
            return;
        }
        for (char symbol : alphabet.toCharArray()) {
            if (repeats || start.indexOf(symbol) < 0) addCodes(codes, start + symbol, pegs, alphabet, repeats);
        }
    }

    /** Would this secret have given that score? */
    static boolean fits(String secret, String guess, int black, int white) {
        int inPlace = 0, shared = 0;
        int[] spare = new int[128];
        for (char symbol : secret.toCharArray()) spare[symbol]++;
        for (int peg = 0; peg < guess.length(); peg++) {
            if (guess.charAt(peg) == secret.charAt(peg)) inPlace++;
            if (spare[guess.charAt(peg)]-- > 0) shared++;
        }
        return inPlace == black && shared == black + white;
    }

    public static void main(String[] arguments) {
        List<String> possible = new ArrayList<>();
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String line = input.nextLine(), type = field(line, "type"), id = field(line, "id");
            if (type.equals("new-game")) {
                possible.clear();
                int pegs = Integer.parseInt(field(line, "pegs"));
                addCodes(possible, "", pegs, field(line, "alphabet"), field(line, "repeats").equals("true"));
            } else if (type.equals("score")) {
                String guess = field(line, "code");
                int black = Integer.parseInt(field(line, "black")), white = Integer.parseInt(field(line, "white"));
                possible.removeIf(code -> !fits(code, guess, black, white));
            }
            if (id != null) {
                System.out.println("{\"type\":\"guess\",\"code\":\"" + possible.get(0) + "\",\"id\":" + id + "}");
                System.out.flush();
            }
        }
    }
}
