package io.rowsieve.tests.docs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** Follows the links of a project's Markdown pages, and the mentions of its manual in other files. It stays offline. */
final class Links {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();
    private static final Pattern EXTERNAL = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*:|//).*");

    /** After another folder's name, as in a URL, it is someone else's manual. */
    private static final Pattern MENTION = Pattern.compile("(?<![\\w-]/)\\bdocs/[\\w/-]+\\.md(#[\\w-]+)?");

    private final Path root;
    private final Map<Path, Node> pages = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    Links(Path root) throws IOException {
        this.root = root;
        for (Path page : ProjectFiles.endingIn(root, ".md")) {
            pages.put(page, PARSER.parse(Files.readString(page)));
        }
        for (Path file : ProjectFiles.all(root)) {
            if (pages.containsKey(file)) {
                localLinks(pages.get(file)).forEach(link -> follow(file, file, link));
            } else {
                followMentions(file);
            }
        }
        checkContents();
    }

    List<String> problems() {
        return problems.stream().sorted().toList();
    }

    private void followMentions(Path file) throws IOException {
        // Some files are binary, and this charset reads any bytes.
        Matcher mention = MENTION.matcher(Files.readString(file, ISO_8859_1));
        while (mention.find()) {
            follow(file, readme(), mention.group());
        }
    }

    /** Checks a link that stands in {@code file}, and is relative to the page {@code base}. */
    private void follow(Path file, Path base, String link) {
        Path target = target(base, link);
        if (!target.startsWith(root) || !Files.exists(target)) {
            report(file, link + " leads to no file");
            return;
        }
        int hash = link.indexOf('#');
        if (hash >= 0 && !anchors(target).contains(decode(link.substring(hash + 1)))) {
            report(file, link + " leads to no heading");
        }
    }

    private void checkContents() {
        List<Path> listed = within(pages.get(readme()))
                .filter(TableBlock.class::isInstance)
                .flatMap(Links::localLinks)
                .map(link -> target(readme(), link))
                .toList();
        for (Path page : pages.keySet()) {
            if (page.startsWith(root.resolve("docs")) && !listed.contains(page)) {
                report(page, "no table of the README lists it");
            }
        }
    }

    private Path target(Path base, String link) {
        String path = decode(link.replaceFirst("#.*", ""));
        if (path.isEmpty()) {
            return base;
        }
        return (path.startsWith("/") ? root.resolve(path.substring(1)) : base.resolveSibling(path)).normalize();
    }

    /** Returns the anchors that GitHub gives a page's headings. Any other file has none. */
    private List<String> anchors(Path file) {
        IdGenerator ids = IdGenerator.builder().build();
        return Stream.ofNullable(pages.get(file))
                .flatMap(Links::within)
                .filter(Heading.class::isInstance)
                .map(heading -> ids.generateId(within(heading).map(Links::words).collect(joining())))
                .toList();
    }

    private Path readme() {
        return root.resolve("README.md");
    }

    private void report(Path file, String problem) {
        problems.add(root.relativize(file) + ": " + problem);
    }

    private static Stream<String> localLinks(Node parent) {
        return within(parent)
                .flatMap(Links::destination)
                .filter(EXTERNAL.asMatchPredicate().negate());
    }

    private static Stream<String> destination(Node node) {
        if (node instanceof Link link) {
            return Stream.of(link.getDestination());
        }
        return node instanceof Image image ? Stream.of(image.getDestination()) : Stream.empty();
    }

    private static String words(Node node) {
        if (node instanceof Text text) {
            return text.getLiteral();
        }
        return node instanceof Code code ? code.getLiteral() : "";
    }

    /** Returns a node and all below it, in the order of the text. */
    private static Stream<Node> within(Node node) {
        Stream<Node> children = Stream.iterate(node.getFirstChild(), child -> child != null, Node::getNext);
        return Stream.concat(Stream.of(node), children.flatMap(Links::within));
    }

    private static String decode(String escaped) {
        return URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
    }
}
