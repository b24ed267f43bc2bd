package myrmex.queue.usage;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names that results show. A pseudonym is a number, so nothing of the name is left in it.
 * Queues and hosts keep their names, unless a word of one is part of a user's or an account's, or
 * the other way round.
 */
public final class Pseudonyms {
  private static final Pattern NO_LETTERS = Pattern.compile("\\P{L}+");

  /** A shorter run of letters is in too many names, so it counts only as a whole word. */
  private static final int SHORTEST_PART = 3;

  private final boolean anonymous;
  private final Map<String, String> users = new HashMap<>();
  private final Map<String, String> accounts = new HashMap<>();
  private final Map<String, String> queues = new HashMap<>();
  private final Map<String, String> hosts = new HashMap<>();
  private final Set<String> privateWords = new HashSet<>();

  private final Map<String, Boolean> verdicts = new HashMap<>();

  private Pseudonyms(boolean anonymous) {
    this.anonymous = anonymous;
  }

  /** Keeps every name. */
  static Pseudonyms none() {
    return new Pseudonyms(false);
  }

  /**
   * Numbers the users and the accounts in this order.
   *
   * @param everyone all names of users and accounts, also of those without an ended run
   */
  static Pseudonyms of(List<String> users, List<String> accounts, Collection<String> everyone) {
    Pseudonyms names = new Pseudonyms(true);
    users.forEach(name -> number(names.users, "user", name));
    accounts.forEach(name -> number(names.accounts, "account", name));
    everyone.stream().flatMap(Pseudonyms::wordsOf).forEach(names.privateWords::add);
    return names;
  }

  /** Whether it replaces names at all. */
  public boolean hides() {
    return anonymous;
  }

  /** One who has no number yet, for want of an ended run, gets the next. */
  public String user(String name) {
    return anonymous ? number(users, "user", name) : name;
  }

  String account(String name) {
    return accounts.getOrDefault(name, name);
  }

  public String queue(String name) {
    return isPrivate(name) ? number(queues, "queue", name) : name;
  }

  String host(String name) {
    return isPrivate(name) ? number(hosts, "host", name) : name;
  }

  private boolean isPrivate(String name) {
    return wordsOf(name).anyMatch(word -> verdicts.computeIfAbsent(word, this::isPrivateWord));
  }

  private boolean isPrivateWord(String word) {
    return privateWords.contains(word)
        || (word.length() >= SHORTEST_PART
            && privateWords.stream()
                .anyMatch(
                    own ->
                        own.length() >= SHORTEST_PART
                            && (own.contains(word) || word.contains(own))));
  }

  private static Stream<String> wordsOf(String name) {
    return NO_LETTERS
        .splitAsStream(name.toLowerCase(Locale.ROOT))
        .filter(word -> word.length() > 1);
  }

  private static String number(Map<String, String> given, String noun, String name) {
    String next = noun + " #" + (given.size() + 1);
    return name.isEmpty() ? name : given.computeIfAbsent(name, unused -> next);
  }
}
